"""Taking a copy of the catalog's rows, and putting it back far quicker than it was made."""

from django.apps import apps
from django.db import connection, models, transaction

from annexes.store import bulk


def record_rows():
    """Return a function that puts the present rows back into empty tables."""
    tables = [_recording(model) for model in apps.get_app_config("annexes").get_models()]

    def put_back():
        with transaction.atomic(), connection.cursor() as cursor:
            for table in tables:
                table(cursor)

    return put_back


def _recording(model):
    """Return a function that puts the table's present rows back."""
    numbered = isinstance(model._meta.pk, models.AutoField) and model.__name__ != "State"
    fields = [field for field in model._meta.concrete_fields if not (numbered and field.primary_key)]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    table = quote(model._meta.db_table)
    query = f"SELECT {columns} FROM {table} ORDER BY {quote(model._meta.pk.column)}"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            rows = cursor.execute(query).fetchall()
            return lambda cursor: cursor.executemany(bulk.insert_sql(model, fields), rows)
        with cursor.copy(f"COPY ({query}) TO STDOUT") as source:
            content = b"".join(source)

    def copy_in(cursor):
        if content:
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as target:
                target.write(content)

    return copy_in
