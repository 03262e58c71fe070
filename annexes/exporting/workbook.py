"""Sheets as an .xlsx workbook, formatted for editing."""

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
from annexes.exporting.sheets import ExportCell, ExportColumn, ExportTable, Mark, sheet_title
from annexes.fields import Choice, Flag, Link, Number, Text
from annexes.notation.export_marks import GUIDE_SHEET
from annexes.notation.numerals import format_numeral
from annexes.schema.collections import COLLECTIONS
from annexes.schema.parts import Parts

CELL_CHARACTERS = 32_767
_DIGITS = 15
"""The most digits of a number that a spreadsheet keeps."""

_GUIDE_WIDTH = 110
_SPARE_ROWS = 1000

_MEASURED_ROWS = 500
"""How many rows are measured to choose a column's width."""

_MOST_LINES = 16
_LINE_POINTS = 15
_FILLS = {Mark.ESTIMATED: "FFF2CC", Mark.WANTED: "DDEBF7", Mark.ASIDE: "EFEFEF"}
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def build_workbook(sheets: list[ExportTable], extract: Extract) -> bytes:
    """Return an .xlsx file with the guide and then these sheets."""
    # Its pages are typed as `Worksheet`, since the stubs of the write-only kind lack most of its members.
    book = Workbook(write_only=True)
    book.properties.creator, book.properties.title = "Harpoon Annex", guide.workbook_title(extract)[:250]
    _add_styles(book)
    _write_guide(book.create_sheet(GUIDE_SHEET), sheets, extract)
    content = io.BytesIO()
    try:
        for sheet in sheets:
            _write_sheet(book.create_sheet(sheet.title), sheet, [] if extract.selection.gaps else sheets)
    finally:
        book.save(content)  # Only this closes and removes the sheets' temporary files, even after a refusal.
    return content.getvalue()


def _add_styles(book: Workbook) -> None:
    """Register a named style for each look of a cell. Setting fonts and fills cell by cell is far slower."""
    edge = Side("thin", "D0D0D0")
    for mark, figure, wrap in product(Mark, (False, True), (False, True)):
        style = NamedStyle(_style_name(mark, figure, wrap), DEFAULT_FONT, border=DEFAULT_BORDER, hidden=True)
        _set_format(style, figure=figure, wrap=wrap)
        if mark in _FILLS:
            style.fill, style.border = PatternFill("solid", _FILLS[mark]), Border(edge, edge, edge, edge)
        if mark is Mark.ASIDE:
            style.font = Font("Calibri", 11, color="595959")
        book.add_named_style(style)


def _style_name(mark: Mark, figure: bool, wrap: bool) -> str:
    return f"Annex {mark.name.lower()} {'figure' if figure else 'text'}{' wrapped' if wrap else ''}"


def _styled_cell(page: Worksheet, cell: ExportCell, *, figure: bool = False, wrap: bool = False) -> SheetCell:
    """Return an openpyxl cell with this value and mark, written so that it reads back unchanged."""
    value = cell.value
    if isinstance(value, float) and len(format_numeral(value).replace(".", "").lstrip("-0")) > _DIGITS:
        value = format_numeral(value)
    styled = WriteOnlyCell(page)
    if isinstance(value, str) and value:
        # A reader takes _x0041_ for A. openpyxl takes =A1 for a formula, and #N/A for an error.
        styled.value, styled.data_type = _LIKE_AN_ESCAPE.sub("_x005F_", value), "s"
    elif value != "":
        styled.value, figure = value, True
    styled.style = _style_name(cell.mark, figure, wrap)
    return styled


def _set_format(target: NamedStyle | ColumnDimension, *, figure: bool, wrap: bool) -> None:
    """Set number format and alignment. Text format keeps what is typed: 1/2 is no date, =A1 no formula."""
    target.number_format = "General" if figure else "@"
    side, indent = ("right", 0) if figure else ("left", 1)
    target.alignment = Alignment(side, "top", wrap_text=wrap, indent=indent)


def _write_sheet(page: Worksheet, sheet: ExportTable, linked: list[ExportTable]) -> None:
    """Write a sheet's headings, rows and formats. `linked` are the sheets that drop-downs may list."""
    rows = sheet.checked_rows(CELL_CHARACTERS, "a workbook")
    first = list(islice(rows, _MEASURED_ROWS))
    samples = [(column, [row[index].value for row in first]) for index, column in enumerate(sheet.columns)]
    figures = [_is_numeric(*sample) for sample in samples]
    widths = [_column_width(*sample) for sample in samples]
    wraps = [_wraps_text(column) for column in sheet.columns]
    for index, column in enumerate(sheet.columns):
        letter = get_column_letter(index + 1)
        page.column_dimensions[letter].width = widths[index]
        _set_format(page.column_dimensions[letter], figure=figures[index], wrap=wraps[index])
        if choices := _drop_down(column, linked):
            choices.add(f"{letter}2:{letter}{len(sheet.references) + _SPARE_ROWS}")
            page.data_validations.append(choices)
    wrapped = [index for index, wrap in enumerate(wraps) if wrap]
    page.freeze_panes = "B2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}{len(sheet.references) + 1}"
    page.print_title_rows, page.print_title_cols = "1:1", "A:A"
    page.row_dimensions[1].height = 3 * _LINE_POINTS + 4
    page.append([_heading_cell(page, column) for column in sheet.columns])
    for number, row in enumerate(chain(first, rows), 2):
        lines = (_wrapped_line_count(str(row[index].value), widths[index]) for index in wrapped)
        _set_row_height(page, number, max(lines, default=1))
        cells = [
            None if cell == ("", Mark.PLAIN) else _styled_cell(page, cell, figure=figure, wrap=wrap)
            for cell, figure, wrap in zip(row, figures, wraps, strict=True)
        ]
        page.append(cells)
        page.row_dimensions.pop(number, None)


class _FittedRow(RowDimension):
    """A row whose height is not marked as the user's, so that a spreadsheet refits it after an edit."""

    @property
    def customHeight(self) -> bool:
        """Return False, although a height is set."""
        return False


def _set_row_height(page: Worksheet, number: int, lines: int) -> None:
    """Make a row tall enough for this many lines of text, up to what a screen shows."""
    if lines > 1:
        kind = _FittedRow if lines <= _MOST_LINES else RowDimension
        page.row_dimensions[number] = kind(page, index=number, ht=min(lines, _MOST_LINES) * _LINE_POINTS)


def _heading_cell(page: Worksheet, column: ExportColumn) -> SheetCell:
    """Return a column's styled heading, with its help and limits as a comment."""
    cell = WriteOnlyCell(page, column.heading)
    cell.font = Font("Calibri", 11, bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", "1F3864" if column.editable else "6B6B6B")
    cell.alignment = Alignment("center", "center", wrap_text=True)
    help_text, field = column.help, column.field
    if isinstance(field, Number):
        help_text += f" From {format_numeral(field.minimum)} to {format_numeral(field.maximum)}."
    cell.comment = Comment(help_text, "Harpoon Annex", height=130, width=320)
    return cell


def _is_numeric(column: ExportColumn, values: list[str | float]) -> bool:
    """Return True for a number field's column, or a read-only one with a number among these values."""
    if column.field is None and not column.editable:
        return any(not isinstance(value, str) for value in values)
    return isinstance(column.field, Number)


def _wraps_text(column: ExportColumn) -> bool:
    return isinstance(column.field, Parts) or (isinstance(column.field, Text) and column.field.lines)


def _column_width(column: ExportColumn, values: list[str | float]) -> int:
    """Return a width in characters that fits the heading and these values, within limits."""
    content = max((len(line) for value in values for line in str(value).split("\n")), default=0)
    heading = max(*map(len, column.heading.split()), len(column.heading) // 3)
    least, most = (24, 64) if _wraps_text(column) or column.heading == "Name" else (7, 36)
    return min(most, max(least, content, heading)) + 4


def _wrapped_line_count(text: str, width: int) -> int:
    return sum(math.ceil(len(line) / width) or 1 for line in text.split("\n"))


def _drop_down(column: ExportColumn, linked: list[ExportTable]) -> DataValidation | None:
    """Return the drop-down list of a column's choices, if any. It allows the import's other spellings too."""
    field, row_counts = column.field, {sheet.title: len(sheet.references) for sheet in linked}
    if isinstance(field, Flag | Choice):
        source = f'"{",".join(field.options if isinstance(field, Choice) else ["yes", "no"])}"'
    elif isinstance(field, Link) and (title := sheet_title(COLLECTIONS[field.target])) in row_counts:
        source = f"{quote_sheetname(title)}!$A$2:$A${row_counts[title] + 20}"
    else:
        return None
    return DataValidation("list", source, allow_blank=True, showErrorMessage=False)


def _write_guide(page: Worksheet, sheets: list[ExportTable], extract: Extract) -> None:
    """Write the first sheet: the title, the instructions, the legend and a link to each sheet."""
    page.sheet_view.showGridLines = False
    page.column_dimensions["A"].width = _GUIDE_WIDTH
    title = _styled_cell(page, ExportCell(guide.workbook_title(extract)))
    title.style = "Normal"
    title.font = Font("Calibri", 16, bold=True, color="1F3864")
    page.append([title])
    page.append([])
    for number, paragraph in enumerate(guide.paragraphs(extract), 3):
        page.row_dimensions[number].height = _wrapped_line_count(paragraph, _GUIDE_WIDTH) * _LINE_POINTS + 5
        page.append([_styled_cell(page, ExportCell(paragraph), wrap=True)])
    page.append([])
    for mark, meaning in guide.legend(extract).items():
        page.append([_styled_cell(page, ExportCell(meaning, mark))])
    page.append([])
    for sheet in sheets:
        link = WriteOnlyCell(page, f"{sheet.title} ({len(sheet.references):,})")
        link.font = Font("Calibri", 11, color="0563C1", underline="single")
        link.alignment = Alignment("left", indent=1)
        link.hyperlink = Hyperlink("", location=f"{quote_sheetname(sheet.title)}!A1")
        page.append([link])
