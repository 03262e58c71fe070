"""The catalog as one SQLite file, for engines and for queries. `docs/exporting.md` lists its tables."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import orjson

import rules
from annexes.exporting import sqlite_parts
from annexes.exporting.extract import Extract
from annexes.fields import Declared, Flag, Link, Number, Whole
from annexes.problems import AnnexError
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.schema.facets import facets
from annexes.schema.parts import Parts
from rules.harpoon.ratings.rating import RATINGS
from rules.records import Record
from rules.records.common_fields import PROVENANCE

_CHUNK_BYTES = 2**20
_IN_OTHER_TABLES = {*PROVENANCE, "hulls"}
_DERIVED_TYPES = {"number": "NUMERIC", "flag": "INTEGER"}


class _Column(NamedTuple):
    name: str
    declaration: str
    path: tuple[str, ...]
    """Where a document has its value."""


def sqlite_chunks(extract: Extract) -> Iterator[bytes]:
    """Build the SQLite file in a temporary folder, and yield its bytes in chunks."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "export.sqlite")
        try:
            with closing(sqlite3.connect(path)) as database, database:
                database.execute("PRAGMA journal_mode = OFF")
                _write_tables(database, extract)
        except sqlite3.OperationalError as error:
            raise AnnexError(f"Cannot build the SQLite file in {folder}: {error}.") from error
        with path.open("rb") as file:
            yield from iter(partial(file.read, _CHUNK_BYTES), b"")


def _write_tables(database: sqlite3.Connection, extract: Extract) -> None:
    """Create all the tables and indexes, and insert the exported records."""
    database.executescript(sqlite_parts.SCHEMA)
    about = (extract.selection.reader.release, extract.change, extract.epoch, rules.VERSION)
    _insert(database, "about", about)
    for collection in COLLECTIONS.values():
        table, columns = _table_name(collection.name), _columns(collection)
        declarations = ",\n".join(f'    "{column.name}" {column.declaration}' for column in columns)
        database.execute(f"CREATE TABLE {table} (\n{declarations}\n)")
        for reference, stored in extract.documents_in(collection):
            document = collection.record_of(stored) | {"derived": stored["derived"]}
            _insert(database, table, [_value_at(document, column.path) for column in columns])
            for part_table, row in sqlite_parts.related_rows(reference, document):
                _insert(database, part_table, row)
    database.executescript(sqlite_parts.INDEXES)


def _insert(database: sqlite3.Connection, table: str, row: Iterable[object]) -> None:
    """Insert one row, with lists and dicts stored as JSON."""
    values = [orjson.dumps(cell).decode() if isinstance(cell, list | dict) else cell for cell in row]
    database.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values)


def _table_name(collection: str) -> str:
    return collection.replace("-", "_")


def _columns(collection: Collection) -> list[_Column]:
    """Return a table's columns: the fields, the ratings used in play, and the derived values."""
    fields = collection.fields
    entered = [
        _Column(name, _column_type(field), (name,))
        for name, field in fields.items()
        if name not in _IN_OTHER_TABLES and not isinstance(field, Parts)
    ]
    rated = [
        _Column(f"rated_{name}", _column_type(fields[name]), ("derived", "ratings", name))
        for name in dict.fromkeys(rating.field for rating in RATINGS.get(collection.name, ()))
    ]
    derived = [
        _Column(facet.name, _DERIVED_TYPES.get(facet.kind, "TEXT"), ("derived", facet.member))
        for facet in facets(collection).values()
        if facet.derived
    ]
    return [*entered, *rated, *derived, _Column("derived", "TEXT NOT NULL", ("derived",))]


def _column_type(field: Declared) -> str:
    """Return the SQL type and constraints of a field's column."""
    if field.name == "key":
        return "TEXT NOT NULL PRIMARY KEY"
    if isinstance(field, Link):
        return f"TEXT REFERENCES {_table_name(field.target)} (key)"
    if isinstance(field, Whole | Flag):
        return "INTEGER"
    return "REAL" if isinstance(field, Number) else "TEXT"


def _value_at(document: Record, path: tuple[str, ...]) -> object:
    """Return the document's value at a path of keys, or None if it lacks one, as an old release's may."""
    value: Any = document
    for name in path:
        value = (value or {}).get(name)
    return value
