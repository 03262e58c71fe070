"""Sheets as a workbook that is pleasant to edit."""

import io
import math
import re
from itertools import chain, islice, product

from openpyxl import Workbook
from openpyxl.cell import Cell as SheetCell
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.borders import DEFAULT_BORDER
from openpyxl.styles.fonts import DEFAULT_FONT
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.dimensions import ColumnDimension, RowDimension
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from annexes.exporting import guide
from annexes.exporting.extract import Extract
from annexes.exporting.sheets import Cell, Column, ExportTable, Mark, title_of
from annexes.fields import Choice, Flag, Link, Number, Text
from annexes.notation.exports import GUIDE_SHEET
from annexes.notation.numerals import written
from annexes.schema.collections import COLLECTIONS
from annexes.schema.parts import Parts

CELL_CHARACTERS = 32_767
_DIGITS = 15
"""A spreadsheet keeps no more of a number."""

_GUIDE_WIDTH = 110
_SPARE_ROWS = 1000

_MEASURED_ROWS = 500
"""A column is as wide as so many rows need."""

_MOST_LINES = 16
_LINE_POINTS = 15
_FILLS = {Mark.ESTIMATED: "FFF2CC", Mark.WANTED: "DDEBF7", Mark.ASIDE: "EFEFEF"}
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def workbook_of(sheets: list[ExportTable], extract: Extract) -> bytes:
    # Its pages are typed as `Worksheet`, since the stubs of the write-only kind lack most of its members.
    book = Workbook(write_only=True)
    book.properties.creator, book.properties.title = "Harpoon Annex", guide.title(extract)[:250]
    _add_styles(book)
    _write_guide(book.create_sheet(GUIDE_SHEET), sheets, extract)
    for sheet in sheets:
        _write_sheet(book.create_sheet(sheet.title), sheet, [] if extract.selection.gaps else sheets)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _add_styles(book: Workbook) -> None:
    """Register a named style for each look of a cell. Styling cells singly would take most of the time."""
    edge = Side("thin", "D0D0D0")
    for mark, figure, wrap in product(Mark, (False, True), (False, True)):
        style = NamedStyle(_style_name(mark, figure, wrap), DEFAULT_FONT, border=DEFAULT_BORDER, hidden=True)
        _dress(style, figure=figure, wrap=wrap)
        if mark in _FILLS:
            style.fill, style.border = PatternFill("solid", _FILLS[mark]), Border(edge, edge, edge, edge)
        if mark is Mark.ASIDE:
            style.font = Font("Calibri", 11, color="595959")
        book.add_named_style(style)


def _style_name(mark: Mark, figure: bool, wrap: bool) -> str:
    return f"Annex {mark.name.lower()} {'figure' if figure else 'text'}{' wrapped' if wrap else ''}"


def _styled_cell(page: Worksheet, cell: Cell, *, figure: bool = False, wrap: bool = False) -> SheetCell:
    """Return an openpyxl cell with this value and mark, written so that it reads back unchanged."""
    value = cell.value
    if isinstance(value, float) and len(written(value).replace(".", "").lstrip("-0")) > _DIGITS:
        value = written(value)
    styled = WriteOnlyCell(page)
    if isinstance(value, str) and value:
        # A reader takes _x0041_ for A. openpyxl takes =A1 for a formula, and #N/A for an error.
        styled.value, styled.data_type = _LIKE_AN_ESCAPE.sub("_x005F_", value), "s"
    elif value != "":
        styled.value, figure = value, True
    styled.style = _style_name(cell.mark, figure, wrap)
    return styled


def _dress(target: NamedStyle | ColumnDimension, *, figure: bool, wrap: bool) -> None:
    """Format a cell or column. Text format keeps what is typed: 1/2 is no date, =A1 no formula."""
    target.number_format = "General" if figure else "@"
    target.alignment = Alignment(
        "right" if figure else "left", "top", wrap_text=wrap, indent=0 if figure else 1
    )


def _write_sheet(page: Worksheet, sheet: ExportTable, linked: list[ExportTable]) -> None:
    rows = sheet.checked_rows(CELL_CHARACTERS, "a workbook")
    first = list(islice(rows, _MEASURED_ROWS))
    samples = [(column, [row[at].value for row in first]) for at, column in enumerate(sheet.columns)]
    figures = [_holds_figures(*sample) for sample in samples]
    widths = [_width(*sample) for sample in samples]
    wraps = [_wraps(column) for column in sheet.columns]
    for at, column in enumerate(sheet.columns):
        letter = get_column_letter(at + 1)
        page.column_dimensions[letter].width = widths[at]
        _dress(page.column_dimensions[letter], figure=figures[at], wrap=wraps[at])
        if choices := _drop_down(column, linked):
            choices.add(f"{letter}2:{letter}{len(sheet.references) + _SPARE_ROWS}")
            page.data_validations.append(choices)
    wrapped = [at for at, wrap in enumerate(wraps) if wrap]
    page.freeze_panes = "B2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}{len(sheet.references) + 1}"
    page.print_title_rows, page.print_title_cols = "1:1", "A:A"
    page.row_dimensions[1].height = 3 * _LINE_POINTS + 4
    page.append([_heading(page, column) for column in sheet.columns])
    for number, row in enumerate(chain(first, rows), 2):
        _fit(page, number, max((_lines(str(row[at].value), widths[at]) for at in wrapped), default=1))
        page.append(
            [
                None if cell == ("", Mark.PLAIN) else _styled_cell(page, cell, figure=figure, wrap=wrap)
                for cell, figure, wrap in zip(row, figures, wraps, strict=True)
            ]
        )
        page.row_dimensions.pop(number, None)


class _FittedRow(RowDimension):
    """A height that is ours and not the user's, so that a spreadsheet fits the row again after an edit."""

    @property
    def customHeight(self) -> bool:
        return False


def _fit(page: Worksheet, number: int, lines: int) -> None:
    """Set a row's height for its lines, up to what a screen shows."""
    if lines > 1:
        kind = _FittedRow if lines <= _MOST_LINES else RowDimension
        page.row_dimensions[number] = kind(page, index=number, ht=min(lines, _MOST_LINES) * _LINE_POINTS)


def _heading(page: Worksheet, column: Column) -> SheetCell:
    cell = WriteOnlyCell(page, column.heading)
    cell.font = Font("Calibri", 11, bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", "1F3864" if column.editable else "6B6B6B")
    cell.alignment = Alignment("center", "center", wrap_text=True)
    help_text, field = column.help, column.field
    if isinstance(field, Number):
        help_text += f" From {written(field.minimum)} to {written(field.maximum)}."
    cell.comment = Comment(help_text, "Harpoon Annex", height=130, width=320)
    return cell


def _holds_figures(column: Column, values: list[str | float]) -> bool:
    if column.field is None and not column.editable:
        return any(not isinstance(value, str) for value in values)
    return isinstance(column.field, Number)


def _wraps(column: Column) -> bool:
    return isinstance(column.field, Parts) or (isinstance(column.field, Text) and column.field.lines)


def _width(column: Column, values: list[str | float]) -> int:
    content = max((len(line) for value in values for line in str(value).split("\n")), default=0)
    heading = max(*map(len, column.heading.split()), len(column.heading) // 3)
    least, most = (24, 64) if _wraps(column) or column.heading == "Name" else (7, 36)
    return min(most, max(least, content, heading)) + 4


def _lines(text: str, width: int) -> int:
    return sum(math.ceil(len(line) / width) or 1 for line in text.split("\n"))


def _drop_down(column: Column, linked: list[ExportTable]) -> DataValidation | None:
    """The choices that a column offers. Other spellings stay allowed, since the import knows many."""
    field, row_counts = column.field, {sheet.title: len(sheet.references) for sheet in linked}
    if isinstance(field, Flag | Choice):
        source = f'"{",".join(field.options if isinstance(field, Choice) else ["yes", "no"])}"'
    elif isinstance(field, Link) and (title := title_of(COLLECTIONS[field.target])) in row_counts:
        source = f"{quote_sheetname(title)}!$A$2:$A${row_counts[title] + 20}"
    else:
        return None
    return DataValidation("list", source, allow_blank=True, showErrorMessage=False)


def _write_guide(page: Worksheet, sheets: list[ExportTable], extract: Extract) -> None:
    page.sheet_view.showGridLines = False
    page.column_dimensions["A"].width = _GUIDE_WIDTH
    title = _styled_cell(page, Cell(guide.title(extract)))
    title.style = "Normal"
    title.font = Font("Calibri", 16, bold=True, color="1F3864")
    page.append([title])
    page.append([])
    for number, paragraph in enumerate(guide.paragraphs(extract), 3):
        page.row_dimensions[number].height = _lines(paragraph, _GUIDE_WIDTH) * _LINE_POINTS + 5
        page.append([_styled_cell(page, Cell(paragraph), wrap=True)])
    page.append([])
    for mark, meaning in guide.legend(extract).items():
        page.append([_styled_cell(page, Cell(meaning, mark))])
    page.append([])
    for sheet in sheets:
        link = WriteOnlyCell(page, f"{sheet.title} ({len(sheet.references):,})")
        link.font = Font("Calibri", 11, color="0563C1", underline="single")
        link.alignment = Alignment("left", indent=1)
        link.hyperlink = Hyperlink("", location=f"{quote_sheetname(sheet.title)}!A1")
        page.append([link])
