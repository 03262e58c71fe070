"""Start-up: after an install or an upgrade, migrate, recompile and load the starter catalog."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

import rules
from annexes.models import State
from annexes.store.transactions import WRITER_LOCK, writer

ROOT = Path(__file__).resolve().parents[2]


@cache
def fingerprint() -> str:
    """Return a hash of all the code and fixtures that could change a table, a document or the catalog."""
    digest = hashlib.sha256(django.__version__.encode())
    for folder in ("accounts", "annexes", "api", "fixtures", "games", "rules", "suggestions"):
        for path in sorted((ROOT / folder).rglob("*.*")):
            if path.suffix in {".py", ".json", ".csv", ".txt"}:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:24]


@cache
def build_id() -> str:
    """Return the version and the fingerprint, as `0.3.0+abc123`."""
    return f"{version('harpoon-annex')}+{fingerprint()}"


def prepare(*, starter: bool | None = None, say: Callable[[str], None] = lambda text: None) -> None:
    """Migrate, recompile and load the starter catalog, unless this build or a newer one has done so.

    `starter` chooses the whole starter catalog, or only the rule tables and nations. It is remembered, and
    True loads the catalog again even if the database is ready.
    """
    code_hash = fingerprint()
    if _is_ready(code_hash, starter):
        return
    with migration_lock():
        if _is_ready(code_hash, starter) or _is_database_newer():
            return
        new = _read_state("build") in {None, ""}
        say("Creating the database." if new else "Bringing the database up to date.")
        migrate()
        report = bring_up_to_date(starter, new=new)
    for line in [] if new else report:
        say(line)


def migrate() -> None:
    """Migrate in one transaction, with SQLite's foreign keys off.

    Django alone commits some migrations before it notes them, so a killed start could never recover.
    """
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _read_state(column: str) -> object:
    """Return one column of the `State` row, or None if the table or the row is missing."""
    try:
        return State.objects.values_list(column, flat=True).first()
    except DatabaseError:
        if State._meta.db_table in connection.introspection.table_names():
            raise
        return None


def _is_ready(code_hash: str, starter: bool | None) -> bool:
    """Return True if this very build last prepared the database, and the starter catalog is not asked for."""
    is_this_build = str(_read_state("build")).endswith(f"+{code_hash}")
    # Asking for the starter catalog again brings what an upgrade had to leave out.
    return is_this_build and _read_state("rules_version") == rules.VERSION and not starter


def _is_database_newer() -> bool:
    """Return True if a newer version has used the database, which this one must then leave as it is."""

    def parse_version(text: object) -> list[int]:
        """Return the version's first three numbers, ignoring anything after a `+`."""
        return [int(part) for part in re.findall(r"\d+", str(text).partition("+")[0])[:3]]

    newer_rules = parse_version(_read_state("rules_version")) > [rules.VERSION]
    return newer_rules or parse_version(_read_state("build")) > parse_version(version("harpoon-annex"))


def bring_up_to_date(whole: bool | None, *, new: bool) -> list[str]:
    """Recompile, load the starter catalog, store this build's id, and return lines to show the user."""
    from annexes import writing  # An ordinary start never needs the importer, which is slow to load.
    from annexes.operations import starter

    with writer() as state:
        whole = whole is not False if new else bool(whole or state.starter)
        writing.recompile(message=f"Recompiled by version {version('harpoon-annex')}")
        message = "Starter catalog" if whole else "Rule tables and nations"
        outcome = starter.load_starter(starter.fixture_files(whole=whole), message=message)
        State.objects.update(build=build_id(), starter=whole)
    done = ", ".join(f"{count:,} {action}" for action, count in outcome.counts().items() if count)
    summary = [f"{message}, change {outcome.change}: {done}."] if outcome.change else []
    return [*summary, *(notice.message for notice in outcome.notices)]


@contextmanager
def migration_lock() -> Iterator[None]:
    """Let one process at a time migrate. It takes several transactions, so this lock outlasts them."""
    if connection.vendor != "postgresql":
        from filelock import FileLock

        with FileLock(settings.ANNEX_HOME / "start.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [WRITER_LOCK + 1])
        cursor.execute("RESET lock_timeout")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [WRITER_LOCK + 1])
