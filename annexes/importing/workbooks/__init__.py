"""Reads workbooks as grids of text. A file's format is detected from its bytes, whatever it is called."""

import io
import zipfile
from importlib import import_module

from annexes.importing import limits
from annexes.importing.grids import Grid
from annexes.importing.results import Unusable

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_DAMAGED = (
    "It is damaged, has a password, or is not a workbook. If it is one, save it again as .xlsx. If it is a"
    " document, such as Word's, copy its table into a spreadsheet, or save it as plain text."
)


def is_workbook(content: bytes) -> bool:
    """Return True if the bytes start like a zip archive (.xlsx, .ods) or an OLE file (.xls)."""
    return content.startswith((_ZIP, _COMPOUND_FILE))


def read_sheets(file: str, content: bytes) -> list[Grid]:
    """Return a grid for each sheet of an .xlsx, .xls or .ods file. Raise `Unusable` if it is damaged."""
    try:
        # Each reader's library is slow to load, so only the one that is needed is.
        reader = import_module(f"{__name__}.{_zip_format(content) if content.startswith(_ZIP) else 'xls'}")
        return list(reader.read_sheets(file, content))
    except Unusable:
        raise
    except Exception:
        # A broken file can raise anything in these libraries.
        raise Unusable(_DAMAGED) from None


def _zip_format(content: bytes) -> str:
    """Return "ods" or "xlsx" for a zipped workbook. Raise `Unusable` if it unpacks too large."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        limits.check(sum(part.file_size for part in parts), limits.UNPACKED_BYTES, "bytes when unpacked")
        return "ods" if "content.xml" in archive.namelist() else "xlsx"
