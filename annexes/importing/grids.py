"""The text of a sheet's cells, whatever kind of file they came from."""

from dataclasses import dataclass, field

from annexes.importing import limits
from annexes.problems import Place

Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""


@dataclass(slots=True)
class Grid:
    file: str
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    """Empty rows are left out."""

    separator: str = ""
    """The character between a text file's cells. A workbook has none."""

    banners: set[int] = field(default_factory=set)
    """The rows that are one cell merged across the table."""

    continued: set[tuple[int, int]] = field(default_factory=set)
    """By row number and column index, the cells that are merged with the one above."""

    hidden: bool = False
    _interned: dict[tuple[type, str], str] = field(default_factory=dict)
    _cells: int = 0
    _characters: int = 0

    @property
    def place(self) -> Place:
        return Place(self.file, self.name)

    @property
    def id(self) -> str:
        """Return `file:sheet`, or just the file's name if the sheet has none."""
        return f"{self.file}:{self.name}" if self.name else self.file

    def append(self, number: int, cells: list[str]) -> None:
        """Add a row unless it is empty. Raise `Unusable` if the sheet passes a size limit."""
        if not any(cells):
            return
        # A large table repeats its cells, and equal ones share one string.
        self.rows.append((number, [self._interned.setdefault((type(cell), cell), cell) for cell in cells]))
        self._cells += len(cells)
        self._characters += sum(map(len, cells))
        limits.check(self._characters, limits.UNPACKED_BYTES, "bytes when unpacked")
        limits.check(len(self.rows), limits.ROWS, "rows")
        limits.check(len(cells), limits.COLUMNS, "columns")
        limits.check(self._cells, limits.CELLS, "cells")
        limits.check(max(map(len, cells)), limits.CELL_CHARACTERS, "characters in one cell")

    def fill_merged_cells(self, ranges: list[tuple[int, int, int, int]]) -> None:
        """Fill down each 1-based (top, left, bottom, right) range, and update `banners` and `continued`."""
        position = {number: index for index, (number, _) in enumerate(self.rows)}
        for top, left, bottom, right in ranges:
            first = position.get(top)
            if first is None or len(cells := self.rows[first][1]) < left:
                continue
            if right > left and sum(map(bool, cells)) == 1:
                self.banners.add(top)
            for number, below in self.rows[first + 1 : first + 1 + bottom - top]:
                self._cells += left
                limits.check(self._cells, limits.CELLS, "cells")
                if number <= bottom:
                    below.extend([""] * (left - len(below)))
                    below[left - 1] = cells[left - 1]
                    self.continued.add((number, left - 1))
