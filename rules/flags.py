"""What counts as yes or no, in a cell, a filter, an option or a calculator's argument."""

_YES = ["yes", "y", "true", "t", "on", "1", "1.0", "x", "✓", "✔", "☑", "ja", "oui", "wahr", "vrai"]
_NO = ["no", "n", "false", "f", "off", "0", "0.0", "none", "☐", "nein", "non", "falsch", "faux"]
WORDS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def parse_flag(text: str) -> bool | None:
    """Return True for a word that means yes, False for one that means no, and None for any other."""
    return WORDS.get(text.strip().lower())
