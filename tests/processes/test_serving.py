"""A real server, as an engine author meets it."""

import json
import re
import subprocess
import sys
from copy import copy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installation(install):
    return install()


@pytest.fixture(scope="module")
def server(installation):
    """Yield a server with two workers and a token. Serving is the very first command of this installation."""
    with installation.serving("--workers", 2) as server:
        server.token = installation.run("token", "ann").strip()
        yield server


def test_the_first_command_creates_loads_and_serves(server, installation):
    assert server.read("ships/us-spruance/")["derived"]["damage_points"] == 144
    assert server.request("GET", "ships/us-spruance/form1.pdf")[2].startswith(b"%PDF-")
    assert b"/api/v1/" in server.request("GET", "/")[2]
    assert len((installation.home / "secret-key").read_text()) > 50
    assert server.request("GET", "/", Host="elsewhere.example")[0] == 400
    assert b"DEBUG" not in server.request("GET", "/no/such/page/here/")[2]


def test_the_schemas_browser_loads_only_from_the_server(server):
    page = server.request("GET", "docs/")[2].decode()
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(addresses) >= 4
    assert all(address.startswith("/") and server.request("GET", address)[0] == 200 for address in addresses)


def test_the_guides_examples_run(server, monkeypatch):
    guide = (ROOT / "docs" / "engine-authors.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert len(examples) >= 5
    monkeypatch.setenv("ANNEX_TOKEN", server.token)
    exec("\n".join(examples).replace("http://127.0.0.1:8000", server.site), {})


def test_the_example_salvo_runs_against_a_server(server):
    command = [sys.executable, ROOT / "examples" / "salvo.py", server.root, "ly-osa-ii", "us-spruance", "1"]
    printed = subprocess.run(command, check=True, capture_output=True).stdout
    events = [json.loads(line)["event"] for line in printed.splitlines()]
    assert events[:3] == ["launch", "detection", "defense"]
    assert "impact" in events


def test_the_example_mirror_follows_edits_and_starts_again_after_a_restore(server, installation, tmp_path):
    def mirrors():
        subprocess.run(
            [sys.executable, ROOT / "examples" / "mirror.py", server.root, tmp_path / "copy.json"], check=True
        )
        copy, dump = json.loads((tmp_path / "copy.json").read_bytes()), server.read("dump.json")
        assert copy["documents"] == {
            f"{name}/{record['key']}": record
            for name, listed in dump["collections"].items()
            for record in listed
        }
        return copy

    installation.run("backup", tmp_path / "backup.zip")
    first = mirrors()
    tag = server.request("GET", "ships/ly-osa-ii/")[1]["ETag"]
    server.request("PATCH", "missiles/rim-7m/", {"max_range_nm": 9.9})
    server.request("DELETE", "forces/gulf-of-sidra/")
    assert mirrors()["change"] == first["change"] + 2
    installation.run("restore", tmp_path / "backup.zip", "--replace")
    restored = mirrors()
    assert restored["documents"] == first["documents"]
    assert restored["epoch"] != first["epoch"]
    assert server.request("GET", "ships/ly-osa-ii/", If_None_Match=tag)[0] == 200


def test_the_example_player_fires_on_what_it_finds(server):
    game = json.loads(
        server.request("POST", "games/", {"force": "gulf-of-sidra", "seed": 1, "plot": True})[2]
    )
    address, (referee, _, libya) = f"{server.root}games/{game['key']}/", game["seats"]
    seat = copy(server)
    seat.token = referee["token"]

    def advance():
        return json.loads(seat.request("POST", f"{address}actions/", {"action": "advance"})[2])

    # The radar horizon of 22 nm is crossed by 0915.5, and the Osas then have two rolls a turn at 70%.
    while advance()["time"] < "0917.0":
        pass
    command = [sys.executable, ROOT / "examples" / "player.py", address, libya["token"], "1"]
    assert (
        "B2 To fire 2 × SS-N-2B at Track 1"
        in subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    )
    assert [unit["rounds"]["missiles/ss-n-2b"] for unit in advance()["units"][-2:]] == [2, 2]
