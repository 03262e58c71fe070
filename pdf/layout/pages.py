"""Filling pages with strips. What does not fit goes to a continuation page, announced on both."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice

from pdf.drawing.fonts import Style, text_width
from pdf.drawing.shapes import Group, Shape, Text, line
from pdf.job import PrintError
from pdf.layout.blocks import Passage
from pdf.layout.cells import LARGE, Words
from pdf.layout.strips import Block, Bookmark, Strip

MARGIN = 28.0
FOOTER = 20.0
GUTTER = 12.0

_BANNER = Style(7, "bold")
_CONTINUED = "Continued on the next page"
_BANNER_HEIGHT = 9.0
_TOP = MARGIN + _BANNER_HEIGHT
_LONGEST_KEEP = 250  # More than this is not kept together, or it might fit no page.
_BALANCING_STEP = 6.0
_CUT_MARGIN = 5.0
_MORE_THAN_A_PAGE = 2000  # At most this many groups of strips are measured in advance.

Kept = Sequence[Strip]
"""Strips that stay together."""


@dataclass(frozen=True)
class Columns:
    """Blocks that flow down one column and then the next, under a heading that spans them."""

    blocks: Iterable[Block]
    count: int = 2
    heading: Block | None = None


@dataclass(frozen=True)
class Sheet:
    """One form, or one chapter of a book. It starts on a new page."""

    form: str
    title: str
    blocks: Iterable[Block | Columns]
    bookmarks: Sequence[Bookmark] = ()


@dataclass
class Page:
    shapes: list[Shape] = field(default_factory=list)
    bookmarks: list[tuple[Bookmark, float]] = field(default_factory=list)
    y: float = _TOP
    drawn: bytes = b""
    """Its earlier shapes, as a surface compressed them to save memory."""

    def add(self, columns: Sequence[Kept], pitch: float = 0) -> None:
        """Place columns of strips side by side, `pitch` apart, below what the page holds already."""
        top = self.y
        for n, strips in enumerate(columns):
            y = top
            for strip in strips:
                self.bookmarks += [(bookmark, y) for bookmark in strip.bookmarks]
                y += strip.gap if y > _TOP else 0
                self.shapes.append(Group(MARGIN + n * pitch, y, strip.shapes))
                y += strip.height
            self.y = max(self.y, y)


def text_area(paper: tuple[float, float]) -> tuple[float, float]:
    """Return the width and height that a page has for strips."""
    return paper[0] - 2 * MARGIN, paper[1] - _TOP - MARGIN - FOOTER


def column_width(width: float, count: int) -> float:
    return (width + GUTTER) / count - GUTTER


def paginate(
    sheet: Sheet,
    paper: tuple[float, float],
    *,
    spare: bool = True,
    done: Callable[[Page], None] = lambda page: None,
    count_page: Callable[[], None] = lambda: None,
) -> list[Page]:
    """Lay out a sheet and return its pages.

    With `spare`, room to write fills the last page. `done` is called with each page but the last.
    """
    width, height = text_area(paper)
    bottom = _TOP + height
    count_page()
    pages = [Page(bookmarks=[(bookmark, 0) for bookmark in sheet.bookmarks])]
    for columns in _group_into_columns(sheet.blocks):
        narrow = column_width(width, columns.count)
        heading = list(columns.heading.strips(width)) if columns.heading else []
        strips = (strip for block in columns.blocks for strip in block.strips(narrow))
        waiting = (group for group in _group_kept_strips(strips) if spare or not group[-1].spare)
        groups = list(islice(waiting, _MORE_THAN_A_PAGE))
        while groups:
            filled, end = _fill_balanced(groups, columns.count, bottom - pages[-1].y - _height(heading))
            if end:
                pages[-1].add([heading])
                pages[-1].add(filled, narrow + GUTTER)
                heading, groups = [], [*groups[end:], *islice(waiting, end)]
            if not groups or groups[0][-1].spare:
                break  # Room to write is not worth a page of its own.
            done(pages[-1])
            count_page()
            pages.append(_continuation_page(sheet, width))
            if _height(heading) + _height(_with_repeated_head(groups[0])) > bottom - pages[-1].y:
                raise PrintError(f"{sheet.title} has a part that is taller than a page.")
    for number, page in enumerate(pages, 1):
        page.shapes.insert(0, banner(sheet.form, width, f"{number} of {len(pages)}" if pages[1:] else ""))
        if number < len(pages):
            page.shapes.append(right_aligned(MARGIN + width, bottom + 8, _CONTINUED, _BANNER))
    return pages


def paginate_shared(
    sheets: Iterable[Sheet], paper: tuple[float, float], count_page: Callable[[], None]
) -> list[Page]:
    """Lay out the sheets, putting each short one on the first page with room, under a line to cut along."""
    width, height = text_area(paper)
    pages: list[Page] = []
    for sheet in sheets:
        first, *more = paginate(sheet, paper, spare=False)
        needed = first.y - MARGIN + 2 * _CUT_MARGIN
        host = None if more else next((page for page in pages if page.y + needed <= _TOP + height), None)
        if host is None:
            for page in [first, *more]:
                count_page()
                pages.append(page)
                if more:  # A page that is continued, or that continues another, stays in one piece.
                    page.y = _TOP + height
            continue
        cut, down = host.y + _CUT_MARGIN, host.y + 2 * _CUT_MARGIN - MARGIN
        host.shapes += [line(MARGIN + x, cut, MARGIN + x + 4, cut) for x in range(0, int(width) - 3, 8)]
        host.shapes.append(Group(0, down, first.shapes))
        host.bookmarks += [(bookmark, max(y, MARGIN) + down) for bookmark, y in first.bookmarks]
        host.y += needed
    return pages


def right_aligned(x: float, y: float, text: str, style: Style) -> Text:
    return Text(x - text_width(text, style), y, text, style)


def banner(form: str, width: float, aside: str = "") -> Group:
    """Return the line at the top of a page, with the form's name at the left and `aside` at the right."""
    return Group(MARGIN, MARGIN, [Text(0, 6.5, form, _BANNER), right_aligned(width, 6.5, aside, _BANNER)])


def _continuation_page(sheet: Sheet, width: float) -> Page:
    page = Page()
    page.add([list(Passage(Words(f"{sheet.title} (continued)", LARGE), indent=0).strips(width))])
    page.y += 2
    return page


def _group_into_columns(blocks: Iterable[Block | Columns]) -> Iterator[Columns]:
    """Yield each `Columns` as it is, and each run of full-width blocks as a `Columns` of one column."""
    for _, alike in groupby(blocks, lambda block: isinstance(block, Columns)):
        wide: list[Block] = []
        for block in alike:
            if isinstance(block, Columns):
                yield block
            else:
                wide.append(block)
        yield Columns(wide, 1)


def _fill_balanced(groups: Sequence[Kept], count: int, room: float) -> tuple[list[Kept], int]:
    """Return what `_fill_columns` does, but if all the groups fit, make the columns end about level."""
    filled, end = _fill_columns(groups, count, room)
    while count > 1 and end == len(groups):
        shorter, reached = _fill_columns(groups, count, max(map(_height, filled)) - _BALANCING_STEP)
        if reached < end:
            break
        filled = shorter
    return filled, end


def _fill_columns(groups: Sequence[Kept], count: int, room: float) -> tuple[list[Kept], int]:
    """Fill `count` columns of height `room`. Return them, and the index of the first group left over."""
    columns: list[Kept] = []
    start = 0
    for _ in range(count):
        column: list[Strip] = []
        used = 0.0
        while start < len(groups):
            strips = groups[start] if column else _with_repeated_head(groups[start])
            used += _height(strips)
            if used > room:
                break
            column += strips
            start += 1
        columns.append(column)
    return columns, start


def _with_repeated_head(strips: Kept) -> Kept:
    """Return the strips under their table's head, as they are printed at the top of a column."""
    return [*strips[0].head, *strips]


def _height(strips: Kept) -> float:
    """Return the total height of the strips, with the gap above each."""
    return sum([strip.gap + strip.height for strip in strips])


def _group_kept_strips(strips: Iterable[Strip]) -> Iterator[Kept]:
    """Yield the strips in groups that must not be split between columns or pages."""
    kept: list[Strip] = []
    height = 0.0
    for strip in strips:
        kept.append(strip)
        height += strip.height
        if not strip.keep or height > _LONGEST_KEEP:
            yield kept
            kept, height = [], 0.0
    if kept:
        yield kept
