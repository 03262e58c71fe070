"""A new database holds what the ordinary write path and the models would give it."""

import pytest
from django.db import connection
from django.db.migrations import AlterField
from django.db.migrations.loader import MigrationLoader

from annexes.drafts import Draft, Scope
from annexes.operations import starter as catalog
from annexes.writing import Policy, apply
from rules.references import Reference

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="One database shows it.")


def test_writing_the_shipped_records_the_usual_way_changes_nothing(starter):
    records = catalog.load_shipped().items()
    drafts = [Draft(Reference(reference).collection, record, Scope.WHOLE) for reference, record in records]
    assert len(drafts) > 2000
    assert apply(drafts, policy=Policy(dry_run=True)).effects == []


def test_no_migration_alters_a_field_and_leaves_its_check_behind():
    migrations = MigrationLoader(None).disk_migrations
    steps = [
        step for key, migration in migrations.items() if key[0] == "annexes" for step in migration.operations
    ]
    assert steps
    assert [step for step in steps if type(step) is AlterField] == []
