"""The text of a workbook's first sheet, "Read me"."""

from annexes.exporting.extract import Extract
from annexes.exporting.sheets import Mark
from annexes.schema.collections import COLLECTIONS

_SEND_BACK = "When you have finished, save the file and run: annex import FILE. Add --dry-run to look first."
_SECRET = "This workbook holds unpublished forces, with every side's orders. Do not hand it to their players."

_WHOLE = [
    "Each annex has a sheet, and each record a row. Point at a heading for its help.",
    "Change a cell to change the figure, and empty it to make the figure unknown. Only the cells that you"
    " change are applied, so several people may each edit a copy. If two of you change one cell, the import"
    " shows both values.",
    "To add a record, fill in a new row and leave its Key and Revision blank. Removing a row deletes"
    " nothing.",
    "Weapons, sensors, loads and units go one to a line within their cell: Alt+Enter in Excel, Ctrl+Enter in"
    " LibreOffice.",
    "To confirm an estimate without changing it, take its name out of the row's Estimated cell.",
    "House rules go in the sheet Table cells.",
    _SEND_BACK,
    "Once it is imported, take a fresh export before you edit the same cells again.",
]
_GAPS = [
    "These are the game figures that are not from the book: unknown, estimated, computed or from a"
    " public source. Point at a heading for its help.",
    "Type the figure from your book over each blue or yellow cell. It is then no longer an estimate, even if"
    " it is the same figure.",
    "Skip any that you cannot find. A cell that is empty, or ends with (estimated) or (known), changes"
    " nothing.",
    _SEND_BACK,
    'Add --source "TITLE" to credit the book.',
]
_LEGEND = {
    Mark.WANTED: "Unknown",
    Mark.ESTIMATED: "An estimate",
    Mark.ASIDE: "Not for editing: a computed value, a key or a revision",
}


def workbook_title(extract: Extract) -> str:
    """Return a title such as `Harpoon Annex: the gaps in the catalog, as of release 1988.1`."""
    selection = extract.selection
    force = next((record["name"] for _, record in extract.documents_in(COLLECTIONS["forces"])), "")
    subject = f"the force {force}" if selection.force else "the catalog"
    release = selection.reader.release
    edition = f"release {release}" if release else f"change {extract.change}"
    return f"Harpoon Annex: {'the gaps in ' if selection.gaps else ''}{subject}, as of {edition}"


def paragraphs(extract: Extract) -> list[str]:
    """Return the instructions for this kind of export, led by a warning if it holds unpublished forces."""
    if extract.selection.gaps:
        return _GAPS
    has_secrets = not all(force["published"] for _, force in extract.documents_in(COLLECTIONS["forces"]))
    return [_SECRET, *_WHOLE] if has_secrets else _WHOLE


def legend(extract: Extract) -> dict[Mark, str]:
    """Return what each cell color of this export means."""
    return {mark: text for mark, text in _LEGEND.items() if extract.selection.gaps or mark is not Mark.WANTED}
