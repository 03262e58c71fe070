"""Bulk inserts and deletes in plain SQL, straight from dictionaries.

`bulk_create` builds a model instance for every row and, on SQLite, a statement for every 999 values.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models

from annexes.fields import Nested

T = TypeVar("T")
BATCH = 2000
"""SQLite takes 32,766 values in one query, and this many ships take about 15 MB."""


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Yield the items in lists of at most `BATCH`."""
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch


def insert_sql(model: type[models.Model], fields: Sequence[Any], replace_on: Sequence[str] = ()) -> str:
    """Return a one-row INSERT with placeholders, which updates a row that clashes on `replace_on`."""
    quote = connection.ops.quote_name
    columns = [quote(field.column) for field in fields]
    placeholders = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES ({placeholders})"
    if replace_on:
        updates = ", ".join(f"{column} = EXCLUDED.{column}" for column in columns)
        sql += f" ON CONFLICT ({', '.join(map(quote, replace_on))}) DO UPDATE SET {updates}"
    return sql


def insert(
    model: type[models.Model], rows: Iterable[Mapping[str, object]], *, replace_on: Sequence[str] = ()
) -> None:
    """Insert rows given by field name. One that clashes on the columns `replace_on` updates that row."""
    fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
    sql = insert_sql(model, fields, replace_on)
    names = [field.name for field in fields]
    nested = [(index, field) for index, field in enumerate(fields) if isinstance(field, Nested)]

    def to_parameters(row: Mapping[str, object]) -> list[Any]:
        """Return the row's values in column order, with lists and mappings as JSON."""
        cells = list(map(row.get, names))
        for index, field in nested:
            cells[index] = field.get_prep_value(cells[index])
        return cells

    for batch in batches(map(to_parameters, rows)):
        with connection.cursor() as cursor:
            cursor.executemany(sql, batch)


def delete(model: type[models.Model], field: str, values: Collection[str], **fixed: str) -> None:
    """Delete the rows that match `fixed` and have `field` in `values`. Foreign keys wait for the commit."""
    quote = connection.ops.quote_name
    columns = {field.name: quote(str(field.column)) for field in model._meta.concrete_fields}
    for batch in batches(values):
        conditions = [f"{columns[name]} = %s" for name in fixed]
        conditions.append(f"{columns[field]} IN ({', '.join(['%s'] * len(batch))})")
        with connection.cursor() as cursor:
            sql = f"DELETE FROM {quote(model._meta.db_table)} WHERE {' AND '.join(conditions)}"
            cursor.execute(sql, [*fixed.values(), *batch])
