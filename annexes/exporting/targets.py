"""Writing an export to disk or for a download. The target's suffix picks the format."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from annexes.exporting.delimited import csv_chunks
from annexes.exporting.dump import json_chunks
from annexes.exporting.extract import ExportOptions, Extract, load_extract
from annexes.exporting.listings import listings_chunks
from annexes.exporting.sheets import CELLS_STEM, ExportTable, build_sheets
from annexes.exporting.sqlite import sqlite_chunks
from annexes.exporting.workbook import build_workbook
from annexes.files import replace_all
from annexes.importing.labels import LISTING_COLLECTIONS
from annexes.importing.layout import collection_from_filename
from annexes.problems import AnnexError
from annexes.schema.collections import COLLECTIONS

_KINDS = (
    "Name a .xlsx, .json, .txt or .sqlite file, one annex's file such as ships.csv,"
    " or a folder for CSV files."
)
_SQLITE = (".sqlite", ".sqlite3", ".db")
_WHOLE_RECORDS = (".json", ".txt", *_SQLITE)


@dataclass(frozen=True)
class ExportResult:
    records: int
    files: list[Path]
    left_out: int
    """How many secret forces the option `secret` would have added."""


def workbook_bytes(selection: ExportOptions) -> bytes:
    """Return the export as an .xlsx file. Raises `NotFound` for an unknown release or force."""
    extracted = load_extract(selection)
    return build_workbook(build_sheets(extracted), extracted)


def sqlite_file(selection: ExportOptions) -> Iterator[bytes]:
    """Return the export as the chunks of a SQLite file. Raises `NotFound` for an unknown release."""
    return sqlite_chunks(load_extract(selection))


def export(target: Path, selection: ExportOptions) -> ExportResult:
    """Write the export in the format that the target's suffix names, or as CSV files if it is a folder."""
    suffix = "" if target.is_dir() else target.suffix.lower()
    if suffix not in {"", ".xlsx", ".csv", *_WHOLE_RECORDS} and not suffix[1:].isdigit():
        raise AnnexError(f"Cannot export to a {suffix} file. {_KINDS}")
    if selection.gaps and suffix in _WHOLE_RECORDS:
        raise AnnexError("--gaps goes to a workbook or to CSV. The other kinds of file hold whole records.")
    records, contents = _contents(target, suffix, load_extract(selection))
    replace_all(contents)
    is_other_annex = suffix == ".csv" and collection_from_filename(target.name) is not COLLECTIONS["forces"]
    lacks_none = selection.secret or selection.force or selection.gaps or is_other_annex
    return ExportResult(records, list(contents), 0 if lacks_none else selection.reader.count_secret_forces())


Contents = tuple[int, Mapping[Path, Iterable[bytes]]]


def _contents(target: Path, suffix: str, extracted: Extract) -> Contents:
    """Return the number of records exported, and the bytes of each file to write in the suffix's format."""
    if suffix == ".json":
        return len(extracted.chosen), {target: json_chunks(extracted)}
    if suffix == ".txt":
        count = sum(len(extracted.references(kind.name)) for kind in LISTING_COLLECTIONS)
        return count, {target: listings_chunks(extracted)}
    if suffix in _SQLITE:
        if target.resolve() == Path(settings.DATABASES["default"]["NAME"]).resolve():
            raise AnnexError(f"{target} is the database itself. Name another file.")
        return len(extracted.chosen), {target: sqlite_chunks(extracted)}
    if suffix == ".xlsx":
        sheets = build_sheets(extracted)
        return _count_distinct_records(sheets), {target: [build_workbook(sheets, extracted)]}
    return _csv_contents(target, extracted) if suffix == ".csv" else _folder_contents(target, extracted)


def _csv_contents(target: Path, extracted: Extract) -> Contents:
    """Return the record count and CSV of the collection that the file is named for, or raise if none."""
    collection = collection_from_filename(target.name)
    if not collection:
        raise AnnexError(f"A CSV file holds one annex, and {target.name} names none. {_KINDS}")
    sheets = [sheet for sheet in build_sheets(extracted) if sheet.file_stem == collection.name]
    if not sheets:
        raise AnnexError(f"This export has no {collection.name}, so {target} was not written.")
    return _count_distinct_records(sheets), {target: csv_chunks(sheets[0])}


def _folder_contents(target: Path, extracted: Extract) -> Contents:
    """Create the folder, and return the record count and a CSV file for each sheet. Refuses stale files."""
    sheets = build_sheets(extracted)
    contents = {target / f"{sheet.file_stem}.csv": csv_chunks(sheet) for sheet in sheets}
    possible = (target / f"{stem}.csv" for stem in [*COLLECTIONS, CELLS_STEM])
    if stale := [path.name for path in possible if path not in contents and path.exists()]:
        raise AnnexError(
            f"{target} holds {', '.join(stale[:3])}, which an import would take for part of this export."
            " Name another folder."
        )
    try:
        target.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AnnexError(f"Cannot make the folder {target}: {error.strerror or error}.") from error
    return _count_distinct_records(sheets), contents


def _count_distinct_records(sheets: list[ExportTable]) -> int:
    return len({reference for sheet in sheets for reference in sheet.references})
