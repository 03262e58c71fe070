"""An export, as bytes or on the disk. The target's name says what kind it is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from annexes.exporting.delimited import csv_chunks
from annexes.exporting.dump import json_chunks
from annexes.exporting.extract import Extract, Selection, extract
from annexes.exporting.listings import listings_chunks
from annexes.exporting.sheets import CELLS_STEM, ExportTable, sheets_of
from annexes.exporting.sqlite import sqlite_chunks
from annexes.exporting.workbook import workbook_of
from annexes.files import replace_all
from annexes.importing.labels import LISTED
from annexes.importing.layout import collection_by_name_of
from annexes.problems import AnnexError
from annexes.schema.collections import COLLECTIONS

_KINDS = (
    "Name a .xlsx, .json, .txt or .sqlite file, one annex's file such as ships.csv,"
    " or a folder for CSV files."
)
_SQLITE = (".sqlite", ".sqlite3", ".db")


@dataclass(frozen=True)
class Written:
    records: int
    files: list[Path]
    left_out: int
    """How many secret forces `Selection.secret` would have added."""


def workbook_bytes(selection: Selection) -> bytes:
    """The workbook, for a download. Raises `NotFound` for an unknown release or force."""
    found = extract(selection)
    return workbook_of(sheets_of(found), found)


def sqlite_file(selection: Selection) -> Iterator[bytes]:
    """The SQLite file, for a download. Raises `NotFound` for an unknown release."""
    return sqlite_chunks(extract(selection))


def export(target: Path, selection: Selection) -> Written:
    suffix = "" if target.is_dir() else target.suffix.lower()
    if suffix not in _WRITERS and not suffix[1:].isdigit():
        raise AnnexError(f"Cannot export to a {suffix} file. {_KINDS}")
    if selection.gaps and suffix in {".json", ".txt", *_SQLITE}:
        raise AnnexError("--gaps goes to a workbook or to CSV. The other kinds of file hold whole records.")
    records, contents = _WRITERS.get(suffix, _folder)(target, extract(selection))
    replace_all(contents)
    is_other_annex = suffix == ".csv" and collection_by_name_of(target.name) is not COLLECTIONS["forces"]
    lacks_none = selection.secret or selection.force or selection.gaps or is_other_annex
    return Written(records, list(contents), 0 if lacks_none else selection.reader.count_secret_forces())


Contents = tuple[int, dict[Path, Iterable[bytes]]]


def _workbook(target: Path, found: Extract) -> Contents:
    sheets = sheets_of(found)
    return _records_in(sheets), {target: [workbook_of(sheets, found)]}


def _json(target: Path, found: Extract) -> Contents:
    return len(found.chosen), {target: json_chunks(found)}


def _sqlite(target: Path, found: Extract) -> Contents:
    if target.resolve() == Path(settings.DATABASES["default"]["NAME"]).resolve():
        raise AnnexError(f"{target} is the database itself. Name another file.")
    return len(found.chosen), {target: sqlite_chunks(found)}


def _listings(target: Path, found: Extract) -> Contents:
    return sum(len(found.references(one.name)) for one in LISTED), {target: listings_chunks(found)}


def _one_table(target: Path, found: Extract) -> Contents:
    collection = collection_by_name_of(target.name)
    if not collection:
        raise AnnexError(f"A CSV file holds one annex, and {target.name} names none. {_KINDS}")
    sheets = [sheet for sheet in sheets_of(found) if sheet.file_stem == collection.name]
    if not sheets:
        raise AnnexError(f"This export has no {collection.name}, so {target} was not written.")
    return _records_in(sheets), {target: csv_chunks(sheets[0])}


def _folder(target: Path, found: Extract) -> Contents:
    sheets = sheets_of(found)
    contents: dict[Path, Iterable[bytes]] = {
        target / f"{sheet.file_stem}.csv": csv_chunks(sheet) for sheet in sheets
    }
    ours = (target / f"{stem}.csv" for stem in [*COLLECTIONS, CELLS_STEM])
    if stale := [path.name for path in ours if path not in contents and path.exists()]:
        raise AnnexError(
            f"{target} holds {', '.join(stale[:3])}, which an import would take for part of this export."
            " Name another folder."
        )
    try:
        target.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AnnexError(f"Cannot make the folder {target}: {error.strerror or error}.") from error
    return _records_in(sheets), contents


def _records_in(sheets: list[ExportTable]) -> int:
    return len({reference for sheet in sheets for reference in sheet.references})


_WRITERS: dict[str, Callable[[Path, Extract], Contents]] = {
    ".xlsx": _workbook,
    ".json": _json,
    ".txt": _listings,
    ".csv": _one_table,
    **dict.fromkeys(_SQLITE, _sqlite),
    "": _folder,
}
