"""A process that is killed leaves all or nothing, and the next start works."""

import json
from pathlib import Path

import pytest

DYING = Path(__file__).with_name("dying.py")
ROWS, REVISIONS, DOCUMENTS = (f'INSERT INTO "annexes_{table}"' for table in ("mount", "revision", "document"))


def kill(installation, *arguments, at, after=0, **environment):
    done = installation.attempt(*arguments, script=DYING, DIE_AT=at, DIE_AFTER=str(after), **environment)
    assert done.returncode != 0, f"It never came to {at}"
    assert "error" not in done.stderr.lower()


def exported(installation, **options):
    installation.run("export", installation.home / "all.json", **options)
    dump = json.loads((installation.home / "all.json").read_bytes())
    return dump["change"], dump["collections"]


@pytest.fixture(scope="module")
def whole(with_fleet):
    installation = with_fleet()
    return installation, exported(installation)


def test_an_import(whole, tmp_path):
    installation, before = whole
    table = tmp_path / "ships.csv"
    table.write_text("Name,Nation,Weapons\nOslo,Norway,F(R)1 Mk15 Phalanx\nSpruance,US,F(R)1 Mk15 Phalanx\n")
    for point in (ROWS, REVISIONS, DOCUMENTS):
        kill(installation, "import", table, at=point)
    assert exported(installation) == before


def test_a_first_start(install, whole):
    installation = install()
    # Each start gets a little further than the one before.
    for point, after in [
        ("CREATE TABLE", 10),
        ("INSERT INTO .django_migrations", 0),
        ("INSERT INTO .django_migrations", 3),
        (DOCUMENTS, 0),
        ("SET .build", 0),
    ]:
        kill(installation, "init", "--empty", at=point, after=after)
    installation.run("init", "--empty")
    change, collections = exported(installation)
    assert (change, collections["tables"]) == (1, whole[1][1]["tables"])


def test_an_upgrade(with_fleet):
    installation = with_fleet()
    before = exported(installation)
    for point in (DOCUMENTS, "SET .build"):
        kill(installation, "show", "Spruance", at=point, UPGRADE="1")
    assert exported(installation) == before
    assert json.loads(installation.run("show", "Spruance", "--json", script=DYING, UPGRADE="1"))["derived"][
        "newer"
    ]
    assert "newer version" in installation.attempt("delete", "Foxtrot").stderr


def test_a_restore(install, whole, tmp_path):
    whole[0].run("backup", tmp_path / "backup.zip")
    installation = install("empty")
    before = exported(installation)
    for point, after in [("DELETE FROM", 20), (ROWS, 0), (DOCUMENTS, 0)]:
        kill(installation, "restore", tmp_path / "backup.zip", "--replace", at=point, after=after)
    assert exported(installation) == before
    installation.run("restore", tmp_path / "backup.zip", "--replace")
    assert exported(installation) == whole[1]
