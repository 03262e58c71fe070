"""A database of 0.2.0 upgrades with every login and token working, and each force with its creator."""

import hashlib
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

from accounts.roles import role_of
from annexes.operations import backup
from tests.annexes.maintaining import run_elsewhere
from tests.api.conftest import Client
from tests.web.visiting import PASSWORD, Visitor

KEPT = Path(__file__).parents[1] / "annexes/earlier_versions/0.2.0"
# Whether each is a superuser, staff and active.
ACCOUNTS = {"ada": (1, 1, 1), "ola": (0, 0, 1), "eve": (0, 1, 1), "gone": (0, 0, 0)}


def token_of(name):
    return f"annex_{name:_<48}"


def add_accounts(database):
    """Add rows as 0.2.0 stored them, and make ola the one who created the secret force."""
    for name, flags in ACCOUNTS.items():
        columns = (
            "username, password, is_superuser, is_staff, is_active, first_name, last_name, email, date_joined"
        )
        insert = f"INSERT INTO auth_user ({columns}) VALUES (?, ?, ?, ?, ?, '', '', '', '2026-12-01')"
        user = database.execute(insert, [name, make_password(PASSWORD), *flags]).lastrowid
        token = [user, token_of(name)[:14], hashlib.sha256(token_of(name).encode()).hexdigest()]
        database.execute(
            "INSERT INTO api_token (user_id, prefix, digest, created) VALUES (?, ?, ?, '2026-12-01')", token
        )
    creation = "SELECT change_id FROM annexes_revision WHERE key = 'ambush' AND action = 'created'"
    database.execute(f"UPDATE annexes_change SET author = 'ola' WHERE number = ({creation})")
    database.commit()


def test_a_database(transactional_db, tmp_path):
    with zipfile.ZipFile(KEPT / "database.zip") as archive:
        archive.extractall(tmp_path)
    with closing(sqlite3.connect(tmp_path / "annex.sqlite3")) as database:
        add_accounts(database)
    assert run_elsewhere(tmp_path, ["backup", tmp_path / "upgraded.zip"]) == 0
    backup.restore(tmp_path / "upgraded.zip")

    found = {}
    for name in ACCOUNTS:
        api = Client()
        api.credentials(HTTP_AUTHORIZATION=f"Bearer {token_of(name)}")
        home = Visitor().open("/login/").press("Log in", username=name, password=PASSWORD)
        links = [link for link in home.texts("nav a") if link in ("Import", "Accounts")]
        found[name] = (
            links,
            api.patch("ships/no-oslo/", {"crew": 9}).status_code,
            api.get("forces/ambush/").status_code,
        )
    assert found == {
        "ada": (["Import", "Accounts"], 200, 200),
        "ola": (["Import"], 200, 200),
        "eve": (["Import"], 200, 404),
        "gone": ([], 401, 401),
    }


def test_a_backup(transactional_db):
    backup.restore(KEPT / "backup.zip")
    kari = User.objects.get(username="kari")
    assert role_of(kari) == "editor"
    # Nobody with an account created this one.
    assert Visitor(kari).open("/forces/ambush/").follow("Edit").press("Save", seed="4").status == 200
