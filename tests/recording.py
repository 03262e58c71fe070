"""Taking a copy of the catalog's rows, and putting it back far quicker than it was made."""

import sqlite3
from contextlib import closing

import psycopg
from django.apps import apps
from django.db import connection, models, transaction

from annexes.store import bulk


def record_rows():
    """Return a function that puts the present rows back into empty tables."""
    with connection.cursor() as cursor:
        return _record_from(cursor)


def record_rows_of(installation):
    """Return a function that puts an installation's rows into the test database's empty tables."""
    url, file = installation.url, installation.home / "annex.sqlite3"
    with closing(psycopg.connect(url) if url else sqlite3.connect(file)) as database:
        return _record_from(database.cursor())


def _record_from(source):
    tables = [_recording(model, source) for model in apps.get_app_config("annexes").get_models()]

    def put_back():
        with transaction.atomic(), connection.cursor() as cursor:
            for table in tables:
                table(cursor)

    return put_back


def _recording(model, source):
    """Return a function that puts back the rows that the cursor `source` finds in the table."""
    numbered = isinstance(model._meta.pk, models.AutoField) and model.__name__ != "State"
    fields = [field for field in model._meta.concrete_fields if not (numbered and field.primary_key)]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    table = quote(model._meta.db_table)
    query = f"SELECT {columns} FROM {table} ORDER BY {quote(model._meta.pk.column)}"
    if connection.vendor == "sqlite":
        insert, rows = bulk.insert_sql(model, fields), source.execute(query).fetchall()
        return lambda cursor: rows and cursor.executemany(insert, rows)
    with source.copy(f"COPY ({query}) TO STDOUT") as chunks:
        content = b"".join(chunks)

    def copy_in(cursor):
        if content:
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as target:
                target.write(content)

    return copy_in
