"""The two kinds of transaction: the one writer's, and a reader's snapshot that waits for nobody."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import OperationalError, connection, transaction

import rules
from annexes.models import State
from annexes.problems import Busy, Outdated

WRITER_LOCK = 0x48415250
"""The number of the PostgreSQL advisory lock. On SQLite, the IMMEDIATE transaction is itself the lock."""


@contextmanager
def writer() -> Iterator[State]:
    """Open a transaction that holds the one write lock, and yield the `State` row. It is reentrant.

    Raise `Busy` if the wait for the lock times out, or `Outdated` if a newer version has used the database.
    """
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    # Set here and not on connecting, since PgBouncer refuses start-up options.
                    wait_ms = int(1000 * settings.ANNEX_WRITER_WAIT_SECONDS)
                    cursor.execute(f"SET LOCAL lock_timeout = {wait_ms}")
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [WRITER_LOCK])
            state, _ = State.objects.get_or_create(id=1)
            if state.rules_version > rules.VERSION:
                raise Outdated(
                    "A newer version of Harpoon Annex has used this database. Upgrade to write to it."
                )
            yield state
    except OperationalError as error:
        if _is_lock_timeout(error):
            raise Busy(
                "The database is busy with another change. Nothing was written; try again shortly."
            ) from error
        raise


def _is_lock_timeout(error: OperationalError) -> bool:
    sqlite_error = getattr(error.__cause__, "sqlite_errorname", "")
    return getattr(error.__cause__, "sqlstate", "") == "55P03" or sqlite_error.startswith("SQLITE_BUSY")


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a read transaction whose queries all see one state. `atomic` would take SQLite's write lock."""
    # As Django does before a query: replace a connection that has died, and raise its own errors.
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    if connection.in_atomic_block or _in_transaction():
        yield
        return
    postgresql = connection.vendor == "postgresql"
    raw = connection.connection
    with connection.wrap_database_errors:
        raw.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgresql else "BEGIN DEFERRED")
    try:
        yield
    finally:
        if connection.connection is raw and _in_transaction():
            with connection.wrap_database_errors:
                raw.execute("ROLLBACK")


def _in_transaction() -> bool:
    raw = connection.connection
    if connection.vendor == "postgresql":
        return raw.info.transaction_status.name in {"INTRANS", "INERROR"}
    return bool(raw.in_transaction)
