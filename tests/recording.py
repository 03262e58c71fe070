"""Taking a copy of the catalog's rows, and putting it back far quicker than it was made."""

import sqlite3
from contextlib import closing
from uuid import uuid4

import psycopg
from django.apps import apps
from django.db import connection, models, transaction

from annexes.models import State
from annexes.models.history import new_epoch
from annexes.store import bulk

_entered = {}


def record_rows():
    """Return a function that puts the present rows back into empty tables."""
    with connection.cursor() as cursor:
        return _record_from(cursor)


def record_rows_of(installation):
    """Return a function that puts an installation's rows into the test database's empty tables."""
    if not installation.url:
        return _record_in_a_file(installation.home)
    with psycopg.connect(installation.url) as database:
        return _record_from(database.cursor())


def enter_once(enter):
    """Fill the empty tables by calling `enter`, or with the rows that it left when it was first called."""
    if enter in _entered:
        _entered[enter]()
        State.objects.update(epoch=new_epoch())
    else:
        enter()
        _entered[enter] = record_rows()


def _models():
    return apps.get_app_config("annexes").get_models()


def _kept_fields(model):
    """Return the model's fields, but for an id that the database hands out."""
    numbered = isinstance(model._meta.pk, models.AutoField) and model.__name__ != "State"
    return [field for field in model._meta.concrete_fields if not (numbered and field.primary_key)]


def _sql_for(model):
    """Return the table's quoted name, its kept columns, and a query for its rows in order."""
    quote = connection.ops.quote_name
    table = quote(model._meta.db_table)
    columns = ", ".join(quote(field.column) for field in _kept_fields(model))
    return table, columns, f"SELECT {columns} FROM {table} ORDER BY {quote(model._meta.pk.column)}"


def _record_in_a_file(home):
    """Return a function that has SQLite itself copy the rows, which is thrice as quick as through Python.

    They wait in an attached file, under other names, so that no query of the product's can find them.
    """
    schema = f"recording_{uuid4().hex}"
    file, inserts = home.with_name(f"{schema}.sqlite3"), []
    with closing(sqlite3.connect(file)) as recording:
        recording.execute("PRAGMA synchronous = OFF")
        recording.execute("ATTACH ? AS original", [str(home / "annex.sqlite3")])
        for number, (table, columns, query) in enumerate(map(_sql_for, _models())):
            recording.execute(f"CREATE TABLE rows_{number} AS {query}")
            inserts.append(f"INSERT INTO {table} ({columns}) SELECT * FROM {schema}.rows_{number}")
    connection.cursor().execute(f"ATTACH %s AS {schema}", [f"{file.as_uri()}?immutable=1"])

    def put_back():
        with transaction.atomic(), connection.cursor() as cursor:
            for insert in inserts:
                cursor.execute(insert)

    return put_back


def _record_from(source):
    tables = [_recording(model, source) for model in _models()]

    def put_back():
        with transaction.atomic(), connection.cursor() as cursor:
            for table in tables:
                table(cursor)

    return put_back


def _recording(model, source):
    """Return a function that puts back the rows that the cursor `source` finds in the table."""
    table, columns, query = _sql_for(model)
    if connection.vendor == "sqlite":
        insert, rows = bulk.insert_sql(model, _kept_fields(model)), source.execute(query).fetchall()
        return lambda cursor: rows and cursor.executemany(insert, rows)
    with source.copy(f"COPY ({query}) TO STDOUT") as chunks:
        content = b"".join(chunks)

    def copy_in(cursor):
        if content:
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as target:
                target.write(content)

    return copy_in
