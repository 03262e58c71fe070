"""Errors and notices as the site words them: with names, labels and the site's own advice."""

from collections.abc import Callable

from annexes.problems import Advice, Remark, Wording
from annexes.reading import Reader
from rules.labels import inline_label
from rules.messages import for_players, references_in

WORDING = Wording(
    {
        Advice.SAY_ANNEX: "Say what the sheet lists, or skip it.",
        Advice.MAP_COLUMN: "",
        Advice.MAP_NAME: "Say what the sheet lists, and which column is the Name. Or skip the sheet.",
        Advice.MAKE_STUBS: "Tick the box for stubs to add it.",
        Advice.PICK_FIT: "Add a ship lets you pick another, and an import can bring in every fit.",
        Advice.GIVE_VALUE: "Give it under How to read it.",
        Advice.GIVE_DEFAULT: "Add a column for it, or give it under How to read it.",
        Advice.GIVE_UNIT: "Choose the unit beside that column.",
        Advice.PICK_NAME: "If so, read that column as Name.",
        Advice.TAKE_AS_SAME: "If it is, tick it under Likely duplicates.",
        Advice.OVERWRITE: "Make the two agree, or tick the box that lets the file win.",
        Advice.REPLACE: "To drop it, tick the box that replaces whole records.",
        Advice.TAKE_RULES: "To take it, tick the box for another catalog's rules.",
    },
    {
        "annex": "What it lists",
        "map": "Columns",
        "set": "Nation of every record",
        "default": "Nation where none is given",
        "sheet": "Sheets",
        "fit": "Fit",
    },
)


def format_message(source: object, reader: Reader, label_of: Callable[[str], str] = inline_label) -> str:
    """Return a remark, an exception or a message as text, naming only the records that `reader` may see."""
    text = source.describe(WORDING) if isinstance(source, Remark) else str(source)
    names = {str(reference): name for reference, name in reader.distinct_names(references_in(text)).items()}
    return for_players(text, names, label_of)
