"""Parses how many mounts, barrels and rounds a line of armament states."""

import re
from dataclasses import dataclass

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_WORDS = {word: number for number, word in enumerate(_NUMBERS, 1)} | {"sixteen": 16, "twenty": 20}
_MULTIPLES = {
    "single": 1,
    "twin": 2,
    "dual": 2,
    "double": 2,
    "triple": 3,
    "quad": 4,
    "quadruple": 4,
    "quintuple": 5,
    "sextuple": 6,
    "octuple": 8,
}
# A count, as against a caliber or a part of a name.
_N = (
    r"(?<![\w./-])(?<![Mm][Kk] )(?<![Mm][Kk]\. )(?<!Mark )(?<!Type )(?<!Mod )(?<!Block )(\d{1,3})"
    r"(?![\w.,/]*\d|[A-Za-wyz\"″/]|\s?-?\s?(?:mm|cm|in\b|inch|cal|kg|kt|pounder|pdr))"
)
_LEADING = re.compile(
    rf"(?:up to |a total of )?{_N}(?:\s?[-–/]\s?\d{{1,3}}(?= ))?(?!-|\s(?:cells?|"
    rf"round))\s?(?:[×x](?![a-z]))?",
    re.IGNORECASE,
)
_PRODUCT = re.compile(rf"{_N}\s?[×x]\s?{_N}(?![\s-](?:cells?|rounds?|barrel))")
_MULTIPLE = re.compile(
    rf"\b({'|'.join(_MULTIPLES)})\b(?![ -](?:purpose|role|pack|use))|\b(quad)-pack launcher", re.IGNORECASE
)
_EACH = re.compile(
    rf"{_N}[\s-](?:[A-Z]+ )*(?:cells?|round\b(?! magazine)|canisters?|"
    r"tubed?\b|barrel(?:l?ed)?|rails?\b|silos?|missile launcher)",
    re.IGNORECASE,
)
_CELLS = re.compile(rf"(?:{_N}\s?[×x]\s?)?{_N}[\s-]cells?", re.IGNORECASE)
_ROUNDS = re.compile(
    rf"(?:\b(?:with|for|firing|carrying|total|of|up to|handle)\s+(?:an? )?|\(){_N}"
    r"(?!\s?[×x]\s?\d|[\s-](?:cells?|barrel|in the|bow|stern|forward|aft))"
    rf"|{_N}[\s-](?:round magazine|missiles|torpedoes|rounds)",
    re.IGNORECASE,
)
_LAUNCHER = re.compile(
    r"(?i)launch(?:er|ing)|\bVLS\b|system|CIWS|mount|turret|\barm\b|GMLS|silo|canister|\brails?\b|racks?"
)
_FOR = re.compile(r"(?i)\b(?:for|with|firing|carrying)\b")


@dataclass
class Counts:
    mounts: int | None = None
    barrels: int | None = None
    """The barrels of each mount."""
    rounds: int | None = None
    """The total for all the mounts."""
    pieces: int | None = None
    """A number of missiles or tubes, where the line does not say how they are mounted."""


def words_to_digits(text: str) -> str:
    return re.sub(rf"(?i)\b({'|'.join(_WORDS)})\b", lambda match: str(_WORDS[match[1].lower()]), text)


def leading_count(text: str) -> int | None:
    """Return the count that the text starts with, in digits or words, or None."""
    match = _LEADING.match(words_to_digits(text))
    return (int(match[1]) or None) if match else None


def parse_counts(text: str, kind: str) -> Counts:
    """Return the counts in `2 × twin 76 mm`, `8 (2 × 4) Harpoon` or `8-cell launcher with 24 missiles`."""
    text = words_to_digits(text)
    lead, product = leading_count(text), _PRODUCT.search(text)
    rounds = next((int(match[1] or match[2]) for match in _ROUNDS.finditer(text) if match.start()), None)
    if product and not _FOR.search(text[: product.start()]) and int(product[1]) * int(product[2]):
        mounts, per_mount = int(product[1]), int(product[2])
        total = lead if product.start() and lead and lead > mounts * per_mount else None
        return Counts(mounts, per_mount, rounds or total)
    unbracketed = re.sub(r"\([^()]*\)", "", text)
    cells = [(int(count or 1), int(per_mount)) for count, per_mount in _CELLS.findall(unbracketed)]
    if len(cells) > 1 and len({per_mount for _, per_mount in cells}) > 1:
        return Counts(1, sum(count * per_mount for count, per_mount in cells), rounds)
    barrels, position = _find_barrels(text, kind)
    if barrels and lead and _counts_pieces(text, position, kind) and lead >= barrels:
        return Counts(lead // barrels, barrels, lead) if lead % barrels == 0 else Counts(pieces=lead)
    if barrels and lead and kind == "missiles" and re.search(r"(?i)total of \d+ cells", text):
        return Counts(1, barrels, lead)
    head = _FOR.split(unbracketed)[0]
    if barrels or kind == "guns" or (_LAUNCHER.search(head) and not re.search(r"(?i)cells|tubes", head)):
        return Counts(lead, barrels, rounds)
    return Counts(rounds=rounds, pieces=lead)


def _find_barrels(text: str, kind: str) -> tuple[int | None, int]:
    """Return (barrels or cells of each mount, index in the text where it says so), or (None, 0)."""
    total = re.search(r"(?i)total of (\d{1,3}) cells", text)
    if match := total or re.search(r"[A-Za-z]\d* ?× ?(\d)\b(?= \d{3} ?mm)", text):
        return int(match[1]) or None, match.start()
    if match := _MULTIPLE.search(text):
        return _MULTIPLES[(match[1] or match[2]).lower()], match.start()
    if not (match := _EACH.search(text)):
        return None, 0
    is_the_count = not match.start() and " " in match[0][: len(match[1]) + 1] and "cell" not in match[0]
    return (None, 0) if is_the_count and kind != "guns" else (int(match[1]) or None, match.start())


def _counts_pieces(text: str, position: int, kind: str) -> bool:
    """Return True if the leading number counts barrels or missiles, as in `8 × Harpoon in quad canisters`."""
    before = text[:position]
    if re.search(r"(?i)(?:\bin|\bfrom)\s(?:\d+\s?[×x]?\s)?$", before):
        return True
    return kind == "missiles" and bool(re.search(r"(?i)missiles\W+$", before))
