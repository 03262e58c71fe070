"""A backup: every table, history and users too, in a form that either database can restore.

It is a ZIP file of `manifest.json` and one file of JSON lines for each table. The manifest names the
migrations that the tables had. A restore rebuilds that schema, loads the rows unvalidated, and then migrates
forward, so an old backup gets just what an old database would.
"""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypedDict

import orjson
from django.apps import apps
from django.apps.registry import Apps
from django.contrib.auth import get_user_model
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models
from django.db.migrations.executor import MigrationExecutor

import rules
from annexes.files import atomic_write
from annexes.models import Change, State
from annexes.models.history import new_epoch
from annexes.operations import startup
from annexes.problems import AnnexError
from annexes.store import bulk
from annexes.store.transactions import snapshot, writer

KIND = "harpoon-annex backup"
VERSION = 1
_MANIFEST = "manifest.json"
_DAMAGE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)
"""What reading a file that is cut short, altered or of another kind can raise."""

_EXCLUDED_APPS = {"sessions"}
"""A restore signs everyone out."""


class _TableEntry(TypedDict):
    columns: list[str]
    rows: int


class _Manifest(TypedDict):
    kind: str
    version: int
    rules_version: int
    change: int
    migrations: list[tuple[str, str]]
    tables: dict[str, _TableEntry]


def _concrete_models(registry: Apps) -> list[type[models.Model]]:
    return [model for model in registry.get_models(include_auto_created=True) if not model._meta.proxy]


def backup(path: Path) -> int:
    """Write a backup to `path`, and return its last change's number. Refuse to overwrite other files."""
    if path.is_file() and path.stat().st_size and not _is_backup(path):
        raise AnnexError(f"{path} exists and is not a backup, so it is left as it is. Name another file.")
    with atomic_write(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, snapshot():
        # It holds password hashes and secret forces.
        with suppress(OSError):
            Path(file.name).chmod(0o600)
        included = (model for model in _concrete_models(apps) if model._meta.app_label not in _EXCLUDED_APPS)
        tables = {model._meta.db_table: _write_table(archive, model) for model in included}
        migrations = MigrationExecutor(connection).loader.graph.leaf_nodes()
        state = State.objects.get()
        manifest: _Manifest = {
            "kind": KIND,
            "version": VERSION,
            "rules_version": state.rules_version,
            "change": state.change,
            "migrations": migrations,
            "tables": tables,
        }
        archive.writestr(_MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2))
        return state.change


def _is_backup(path: Path) -> bool:
    """Return True if the file is a readable zip archive whose manifest says that it is a backup."""
    try:
        with zipfile.ZipFile(path) as archive:
            return bool(orjson.loads(archive.read(_MANIFEST))["kind"] == KIND)
    except (OSError, *_DAMAGE_ERRORS):
        return False


def _write_table(archive: zipfile.ZipFile, model: type[models.Model]) -> _TableEntry:
    """Write a model's rows to the archive as JSON lines, and return its columns and row count."""
    names = [field.attname for field in model._meta.concrete_fields]
    count = 0
    with archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
        for row in model._base_manager.order_by("pk").values_list(*names).iterator():
            member.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))
            count += 1
    return {"columns": names, "rows": count}


def restore(path: Path, *, replace: bool = False, say: Callable[[str], None] = lambda text: None) -> None:
    """Load the backup, all or nothing, under a new epoch. Only `replace` overwrites any data."""
    try:
        with zipfile.ZipFile(path) as archive, startup.migration_lock():
            manifest = _read_manifest(archive, path)
            _require_empty_database(replace)
            startup.migrate()
            # SQLite changes a schema only with foreign keys off, and they cannot go off inside a transaction.
            with connection.constraint_checks_disabled(), writer():
                _replace_database(archive, manifest)
    except OSError as error:
        raise AnnexError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (*_DAMAGE_ERRORS, DataError, IntegrityError) as error:
        raise AnnexError(f"{path} is not a whole backup ({error}). Nothing was restored.") from error
    startup.prepare(say=say)


def _require_empty_database(replace: bool) -> None:
    """Raise `AnnexError` if the database has any change or user account, unless `replace`."""
    present = connection.introspection.table_names()
    kept = [model for model in (Change, get_user_model()) if model._meta.db_table in present]
    if not replace and any(model._base_manager.exists() for model in kept):
        raise AnnexError(
            "This database holds data, and a restore would overwrite all of it. To keep it, set ANNEX_HOME or"
            " DATABASE_URL to a new place and restore there. To lose it, add --replace."
        )


def _read_manifest(archive: zipfile.ZipFile, path: Path) -> _Manifest:
    """Return the backup's manifest. Raises an error if it is missing, foreign or from a newer version."""
    if _MANIFEST not in archive.namelist():
        raise ValueError("it has no manifest")
    stored = orjson.loads(archive.read(_MANIFEST))
    if stored["kind"] != KIND:
        raise ValueError("its manifest is not ours")
    manifest: _Manifest = stored | {"migrations": [tuple(node) for node in stored["migrations"]]}
    known = MigrationExecutor(connection).loader.graph.nodes
    is_newer = manifest["version"] > VERSION or manifest["rules_version"] > rules.VERSION
    if is_newer or any(node not in known for node in manifest["migrations"]):
        raise AnnexError(f"{path} was made by a newer version of Harpoon Annex. Upgrade, then restore it.")
    return manifest


def _replace_database(archive: zipfile.ZipFile, manifest: _Manifest) -> None:
    """Empty every table, load the backup under its own schema, migrate forward and start a new epoch."""
    with connection.cursor() as cursor:
        # Not TRUNCATE, which would make readers wait and show an open snapshot empty tables.
        for model in _concrete_models(apps):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
    # PostgreSQL alters no table with deferred checks outstanding, so they run before each migration.
    connection.check_constraints()
    executor = MigrationExecutor(connection)
    # An app that the backup's version lacked starts afresh too, so that its migrations see the old rows.
    later_apps = executor.loader.migrated_apps - {app for app, _ in manifest["migrations"]}
    executor.migrate([*((app, None) for app in sorted(later_apps)), *manifest["migrations"]])
    old_apps = executor.loader.project_state(manifest["migrations"]).apps
    tables = [model for model in _concrete_models(old_apps) if model._meta.db_table in manifest["tables"]]
    for model in tables:
        _load_table(archive, model, manifest["tables"][model._meta.db_table])
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(sql)
    connection.check_constraints()
    startup.migrate()
    ContentType.objects.clear_cache()
    if not (state := State.objects.first()):
        raise ValueError("it has no state")
    # Exports from before the restore still name versions in this history.
    earlier_epochs = [*state.earlier_epochs, [state.epoch, state.change]]
    State.objects.update(epoch=new_epoch(), earlier_epochs=earlier_epochs)


def _load_table(archive: zipfile.ZipFile, model: type[models.Model], entry: _TableEntry) -> None:
    """Insert a table's rows from the archive. Raises `ValueError` if their count is not the manifest's."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    columns = [fields[name] for name in entry["columns"]]
    count = 0
    for batch in bulk.batches(_read_rows(archive, model, columns)):
        with connection.cursor() as cursor:
            cursor.executemany(bulk.insert_sql(model, columns), batch)
        count += len(batch)
    if count != entry["rows"]:
        raise ValueError(f"{model._meta.db_table} has {count} rows of {entry['rows']}")


def _read_rows(archive: zipfile.ZipFile, model: type[models.Model], fields: list[Any]) -> Iterator[list[Any]]:
    """Yield a table's rows from the archive, with their values prepared for the database."""
    with archive.open(f"{model._meta.db_table}.jsonl") as member:
        for line in member:
            yield [
                field.get_db_prep_save(_parse_if_datetime(value, field), connection)
                for field, value in zip(fields, orjson.loads(line), strict=True)
            ]


def _parse_if_datetime(value: Any, field: object) -> object:
    return datetime.fromisoformat(value) if value and isinstance(field, models.DateTimeField) else value
