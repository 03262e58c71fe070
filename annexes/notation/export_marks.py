"""The headings, Revision cells and escapes by which an import recognizes the product's own exports."""

import re

from annexes.drafts import Origin

REVISION = "Revision"
GAPS_REVISION = "Revision (gaps)"
GUIDE_SHEET = "Read me"
CELLS_SHEET = "Table cells"

KNOWN = "(known)"
ESTIMATED = "(estimated)"
"""In an export of the gaps, a cell that ends with one of these was not edited."""

_CHANGE = re.compile(r"([\w-]{1,64}):(\d{1,9})")
_ORIGIN = re.compile(
    rf"(?:rev )?{_CHANGE.pattern}(?: #([0-9a-f]{{10}}))?(?: @([0-9a-f]{{10}}))?((?: {_CHANGE.pattern})*)"
    r"(?P<secret> secret)?"
)
_MISREAD = re.compile(r"[-=+@']|\d\d?/\d\d?$")


def format_origin(origin: Origin) -> str:
    """Return the text of a Revision cell. The word in front keeps a spreadsheet from taking it for a time."""
    words = [
        f"rev {origin.epoch}:{origin.revision}",
        origin.digest and f"#{origin.digest}",
        origin.starter and f"@{origin.starter}",
        *(f"{epoch}:{change}" for epoch, change in origin.seen),
        "secret" if origin.secret else "",
    ]
    return " ".join(filter(None, words))


def parse_origin(text: str) -> Origin | None:
    """Return the origin that a Revision cell states, or None if it is not one."""
    if not (match := _ORIGIN.fullmatch(text)):
        return None
    seen = tuple((epoch, int(change)) for epoch, change in _CHANGE.findall(match[5]))
    return Origin(match[1], int(match[2]), match[3] or "", match[4] or "", seen, bool(match["secret"]))


def format_revision(epoch: str, revision: int) -> str:
    """Return the text of a Revision cell that has only these, as `rev EPOCH:REVISION`."""
    return format_origin(Origin(epoch, revision))


def parse_revision(text: str) -> tuple[str, int] | None:
    """Return the epoch and revision that a Revision cell states, or None if it is not one."""
    origin = parse_origin(text)
    return (origin.epoch, origin.revision) if origin else None


def is_revision(text: str) -> bool:
    """Return True if the text is a Revision cell, and not a time such as 9:10."""
    origin = parse_origin(text)
    return origin is not None and (text.startswith("rev ") or len(origin[0]) > 2 or not origin[0].isdigit())


def is_header(cells: list[str]) -> bool:
    """Return True if this is an export's header row, which leaves nothing to guess about the layout."""
    return "Key" in cells and (REVISION in cells or GAPS_REVISION in cells)


def escape_cell(text: str) -> str:
    """Prefix an apostrophe if a spreadsheet would take this CSV text for a formula or a date."""
    return f"'{text}" if _MISREAD.match(text) else text


def unescape_cell(text: str) -> str:
    """Remove the apostrophe that `escape_cell` adds, if there is one."""
    return text[1:] if text.startswith("'") and _MISREAD.match(text, 1) else text
