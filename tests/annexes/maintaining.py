"""What the tests of exports, history and backups do again and again."""

import os
import subprocess
import sys
from dataclasses import replace

from django.apps import apps
from django.db import connection, transaction

from annexes import importing
from annexes.drafts import Draft
from annexes.models import Document, Name, Revision
from annexes.operations import imports
from annexes.reading.differences import compare
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.store import documents
from annexes.viewers import OPERATOR
from annexes.writing import Policy, apply
from annexes.writing.write import compile_rows
from rules.references import Reference


def add(collection, name, *, message="", **values):
    """Enter a record, and return its reference."""
    return apply([Draft(collection, {"name": name, **values})], message=message).references[0]


def operator(name):
    """Return the author of a change that this login name makes from the command line."""
    return replace(OPERATOR, name=name)


def edit(reference, *, message="", author="", **values):
    """Change some fields, and return the number of the change."""
    collection, key = collection_of(reference), Reference(reference).key
    return apply(
        [Draft(collection.name, {"key": key, **values})], message=message, author=operator(author)
    ).change


def document(reference, at=None):
    return documents.fetch([reference], at).get(reference)


def latest():
    return documents.stamp().change


def bring_in(*files, replace=False, **policy):
    return imports.import_files(files, importing.Options(replace=replace), Policy(**policy))


def run_elsewhere(home, *commands, prelude=""):
    """Run commands in another process, on the SQLite database in `home`, and return its exit code."""
    environment = os.environ | {"ANNEX_HOME": str(home), "DJANGO_SETTINGS_MODULE": "config.settings"}
    environment.pop("DATABASE_URL", None)
    calls = [f"main({[str(word) for word in command]!a})" for command in commands]
    script = "\n".join(["from config.cli import main", prelude, *calls])
    return subprocess.run([sys.executable, "-c", script], env=environment, check=False).returncode


def wipe():
    with transaction.atomic(), connection.cursor() as cursor:
        for model in apps.get_app_config("annexes").get_models():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")


def thin_out():
    """Delete most rule tables and nations, which are most of the work.

    A table that is missing falls back to the shipped one.
    """
    for name, kept in {"tables": ["damage-ratio", "arcs"], "nations": ["no", "us", "su"]}.items():
        for model in (Document, Name, Revision):
            model.objects.filter(collection=name).exclude(key__in=kept).delete()
        COLLECTIONS[name].model.objects.exclude(key__in=kept).delete()


def assert_documents(expected):
    """Assert that the stored documents equal `expected` byte for byte. A failure shows what differs."""
    found = documents.bodies()
    differing = [
        compare(reference, expected.get(reference), found.get(reference))
        for reference in sorted({*found, *expected})
        if found.get(reference) != expected.get(reference)
    ]
    assert not differing, "\n".join(
        f"{diff.action} {diff.reference} {diff.fields or diff.derived}" for diff in differing
    )


def assert_compiled():
    assert_documents({reference: compiled.body for reference, compiled in compile_rows().items()})


def enter_fleet():
    """Enter a few records of our own, and return the number of the change.

    With these, no test depends on the starter catalog's figures.
    """
    rows = [
        ("radars", {"name": "DRBV-22"}),
        ("radars", {"name": "TM-1226"}),
        ("guns", {"name": "Mk33 76mm/50", "caliber_mm": 76}),
        ("torpedoes", {"name": "Stingray", "speed_kts": 45}),
        ("missiles", {"name": "Terne", "role": "SSM"}),
        (
            "missiles",
            {
                "name": "Penguin",
                "role": "SSM",
                "max_range_nm": 15,
                "speed_kts": 520,
                "warhead_kg": 120,
                "estimated": ["speed_kts", "warhead_kg"],
            },
        ),
        ("aircraft", {"name": "Lynx", "nation": "no", "loadouts": ["ASW: 2 Stingray"]}),
        (
            "ships",
            {
                "name": "Oslo",
                "nation": "no",
                "type": "FF",
                "standard_tons": 1450,
                "speed_kts": 25,
                "crew": 150,
                "mounts": ["F/A(2)2 Mk33 76mm/50", "P/S(3)2 Box w/3 Penguin"],
                "sensors": ["DRBV-22"],
                "estimated": ["crew"],
            },
        ),
        (
            "ships",
            {"name": "Storm", "nation": "no", "type": "PTM", "standard_tons": 100, "sensors": ["TM-1226"]},
        ),
        (
            "forces",
            {"name": "Fjord", "published": True, "units": ["Blue: Oslo", "Blue: Lynx w/ASW aboard Oslo"]},
        ),
    ]
    return apply([Draft(*row) for row in rows], message="The fleet", author=operator("kari")).change
