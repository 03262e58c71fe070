"""What differs on Windows and elsewhere, as far as it can be shown on any system."""

import errno
import os
import re
import sys
import threading
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User

from annexes import shares
from annexes.drafts import Draft
from annexes.importing import limits
from annexes.store import documents
from annexes.writing import apply
from config import cli, database, server
from tests.annexes.maintaining import edit

ROOT = Path(__file__).parents[2]


def test_the_servers_main_thread_never_waits_long(monkeypatch):
    timeouts = []
    monkeypatch.setattr(
        threading.Event, "wait", lambda _, timeout: timeouts.append(timeout) or len(timeouts) > 2
    )
    assert server.WakefulEvent().wait()
    assert max(timeouts) < 1


def test_windows_is_told_that_it_gets_one_worker(empty, annex, monkeypatch):
    command = import_module("config.management.commands.serve")
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="win32"))
    assert "one worker" in annex("serve", "--workers", 4, "--host", "no host").err


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch):
    def write_to_it(arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    silenced = []
    monkeypatch.setattr(cli, "_dispatch", write_to_it)
    monkeypatch.setattr(os, "dup2", lambda source, target: silenced.append(target))
    cli.main(["history"])
    assert silenced == [sys.stdout.fileno()]


def test_a_static_export_is_never_within_a_private_folder(fleet, annex, tmp_path, monkeypatch):
    modes, make = set(), os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.add(mode) or make(path, mode))
    assert annex("export", "--static", tmp_path).code == 0
    assert modes == {0o777}


def test_a_csv_export_changes_nothing_if_one_file_is_open_in_a_spreadsheet(
    fleet, annex, tmp_path, monkeypatch
):
    def refusing(move):
        def guarded(source, target):
            if "missiles.csv" in (Path(source).name, Path(target).name):
                raise PermissionError(errno.EACCES, "It is being used by another process")
            return move(source, target)

        return guarded

    annex("export", tmp_path)
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    edit("missiles/harpoon", name="RGM-84")
    edit("nations/us", name="USA")
    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    assert "missiles.csv" in annex("export", tmp_path).err
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_no_doc_sets_a_variable_in_a_way_that_windows_lacks():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    assert [
        page.name for page in pages if re.search(r"(?m)^[A-Z_]+=\S+ \w", page.read_text(encoding="utf-8"))
    ] == []


def test_postgresql_gets_no_start_up_options_which_pgbouncer_would_refuse(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://annex@127.0.0.1/annex")
    assert "options" not in database.from_environment(tmp_path)["OPTIONS"]


def test_a_lost_password_is_reset_as_the_guide_says(empty, annex, monkeypatch):
    user = User.objects.create_user("ann")
    monkeypatch.setattr("getpass.getpass", lambda prompt: "rudder-amidships")
    assert annex("changepassword", "ann").code == 0
    assert User.objects.get(pk=user.pk).check_password("rudder-amidships")


@pytest.mark.parametrize(
    "address", ["/print/download/", "/api/v1/ships/us-spruance/form1.pdf", "/errata.pdf"]
)
def test_printing_past_its_share_gets_a_503_and_plain_reads_go_on(fleet, client, monkeypatch, address):
    monkeypatch.setitem(shares._free, "printing", threading.Semaphore(0))
    refused = client.get(address)
    assert (refused.status_code, refused["Retry-After"]) == (503, "5")
    assert client.get("/api/v1/ships/").status_code == 200


def test_fifty_thousand_of_the_largest_ship_fit_the_import_limits(starter, annex, tmp_path):
    ships = documents.fetch_all(collections=["ships"])
    largest = max(ships, key=lambda reference: len(str(ships[reference])))
    apply([Draft("forces", {"name": "One", "units": [f"Blue: {largest}"]})])
    for name in ("all.json", "all.txt", "ships.csv"):
        assert annex("export", tmp_path / name, "--force", "one").code == 0
    [line] = [
        line
        for line in (tmp_path / "all.json").read_bytes().splitlines()
        if f'{{"key":"{largest.key}"'.encode() in line
    ]
    listing = max((tmp_path / "all.txt").read_bytes().split(b"\n\n\n"), key=len)
    header, _, row = (tmp_path / "ships.csv").read_bytes().partition(b"\r\n")
    entered = line.partition(b'"derived"')[0]
    assert 50_000 * len(line) < limits.JSON_BYTES
    assert 50_000 * (entered.count(b"{") + entered.count(b"[")) < limits.JSON_CONTAINERS
    assert 50_000 * max(len(row), len(listing)) < limits.FILE_BYTES
    assert 50_000 * listing.count(b"\n") < limits.LINES
    assert 50_000 * len(header.split(b'","')) < limits.CELLS
