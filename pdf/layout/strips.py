"""A strip is a measured slice of a page, as wide as its column. Pages break only between strips."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from pdf.drawing.shapes import Shape, Stamp


class Bookmark(NamedTuple):
    """An entry in the PDF's outline, at a depth from 0. With no depth, only the book's index lists it."""

    title: str
    depth: int | None = 0


class Strip(NamedTuple):
    height: float
    shapes: Sequence[Shape] | Stamp = ()
    gap: float = 0  # the space above it, except at the top of a page
    keep: bool = False  # it stays on the same page as the next
    head: Sequence["Strip"] = ()  # repeated above it when it starts a page
    spare: bool = False  # room to write at the end of a sheet, printed only while the page has room
    bookmarks: Sequence[Bookmark] = ()


class Block(Protocol):
    """Something printable: a table, a panel of facts, a passage of text."""

    def strips(self, width: float) -> Iterable[Strip]:
        """Lay out the block at this width, and return its strips from top to bottom."""
