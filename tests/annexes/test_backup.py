"""These run on SQLite, and on PostgreSQL where DATABASE_URL names one."""

import zipfile

import orjson
import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission, User

from accounts.roles import Role, set_role
from accounts.tokens import issue_token
from annexes.operations import backup, releasing, reverting
from annexes.problems import AnnexError
from annexes.store import documents
from tests.annexes.maintaining import (
    add,
    assert_compiled,
    document,
    edit,
    enter_fleet,
    latest,
    run_elsewhere,
    thin_out,
)

OSLO = "ships/no-oslo"
DIE_IN_SECOND_RESTORE = """
import os, zipfile
opened, real = [], zipfile.ZipFile.open
def open_or_die(archive, name, *rest, **options):
    opened.append(name)
    if opened.count("annexes_revision.jsonl") == 2:
        os._exit(9)
    return real(archive, name, *rest, **options)
zipfile.ZipFile.open = open_or_die
"""


@pytest.fixture
def club(transactional_db, first_start):
    """Enter a club's records, history and editor, and return the editor's token.

    A restore changes the schema, which no test's own transaction could hold.
    """
    first_start("empty")
    thin_out()
    enter_fleet()
    releasing.create_release("1988", message="Köln, Киров")
    reverting.revert(edit(OSLO, speed_kts=25.5))
    add("forces", "Ambush", units=["Red: Storm"])
    editor = User.objects.create(username="kari", password="a hash")
    set_role(editor, Role.EDITOR)
    editor.groups.add(Group.objects.create(name="Referees"))
    editor.user_permissions.add(Permission.objects.get(codename="change_ship"))
    return issue_token(editor)


@pytest.fixture
def saved(club, tmp_path):
    backup.backup(tmp_path / "club.zip")
    return tmp_path / "club.zip"


def every_row():
    """Return the rows of every table, by table name, with the epochs blanked since a restore changes them."""
    epochs = {"epoch": None, "earlier_epochs": None}
    return {
        model._meta.db_table: [row | epochs for row in model._base_manager.order_by("pk").values()]
        for model in apps.get_models(include_auto_created=True)
    }


def altered(path, name, change):
    copy = path.with_name("altered.zip")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.namelist():
            content = source.read(member)
            target.writestr(member, change(content) if member == name else content)
    return copy


def test_a_restore_brings_back_every_row_under_a_new_epoch(saved, club, client):
    rows, epoch, change = every_row(), documents.stamp().epoch, latest()
    edit(OSLO, crew=1)
    User.objects.all().delete()
    with pytest.raises(AnnexError, match="--replace"):
        backup.restore(saved)
    assert document(OSLO)["crew"] == 1

    backup.restore(saved, replace=True)
    assert every_row() == rows
    assert documents.stamp().epoch != epoch
    secret = "/api/v1/forces/ambush/"
    assert client.get(secret).status_code == 404
    assert client.get(secret, headers={"Authorization": f"Bearer {club}"}).status_code == 200
    # New rows get numbers that the restored ones do not have.
    User.objects.create(username="ola")
    assert edit(OSLO, crew=2) == change + 1
    assert_compiled()


def test_a_damaged_backup_restores_nothing(saved, tmp_path):
    def manifest(**members):
        return "manifest.json", lambda content: orjson.dumps(orjson.loads(content) | members)

    edit(OSLO, crew=1)
    rows, epoch = every_row(), documents.stamp().epoch
    for message, (name, change) in [
        ("not a whole backup", ("annexes_revision.jsonl", lambda content: content.partition(b"\n")[2])),
        ("not a whole backup", ("annexes_ship.jsonl", lambda content: content.replace(b'"no"', b'"zz"'))),
        ("not a whole backup", ("annexes_ship.jsonl", lambda content: content[:-20])),
        ("not a whole backup", manifest(kind="something else")),
        ("newer version", manifest(migrations=[["annexes", "9999_future"]])),
        ("newer version", manifest(rules_version=10**6)),
    ]:
        with pytest.raises(AnnexError, match=message):
            backup.restore(altered(saved, name, change), replace=True)
    (tmp_path / "half.zip").write_bytes(saved.read_bytes()[:5000])
    for name, message in [("half.zip", "not a whole backup"), ("missing.zip", "Cannot read")]:
        with pytest.raises(AnnexError, match=message):
            backup.restore(tmp_path / name, replace=True)
    assert (every_row(), documents.stamp().epoch) == (rows, epoch)


def test_it_goes_to_a_new_sqlite_database_and_back_though_a_restore_there_is_killed(saved, tmp_path):
    home, later = tmp_path / "home", tmp_path / "later.zip"
    rows = every_row()
    edit(OSLO, crew=1)
    backup.backup(later)
    assert (
        run_elsewhere(
            home, ["restore", saved], ["restore", later, "--replace"], prelude=DIE_IN_SECOND_RESTORE
        )
        == 9
    )
    assert run_elsewhere(home, ["backup", tmp_path / "back.zip"]) == 0
    backup.restore(tmp_path / "back.zip", replace=True)
    assert every_row() == rows


def test_a_backup_replaces_only_a_backup(empty, tmp_path):
    path = tmp_path / "club.zip"
    backup.backup(path)
    enter_fleet()
    assert backup.backup(path) == latest()
    path.write_text("my notes")
    with pytest.raises(AnnexError, match="is not a backup"):
        backup.backup(path)
    assert path.read_text() == "my notes"
