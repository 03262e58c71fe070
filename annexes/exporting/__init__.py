"""Documents to files: a workbook, CSV, JSON or listings, which the importer reads back, and SQLite."""

from annexes.exporting.extract import ExportOptions
from annexes.exporting.targets import ExportResult, export, sqlite_file, workbook_bytes
