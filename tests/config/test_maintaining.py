"""The commands with which a maintainer exports, looks back, undoes and publishes."""

import re

import pdfplumber
import pytest

from annexes.store import documents
from config.command import current_user
from tests.annexes.maintaining import add, document, edit, enter_fleet, latest

OSLO = "ships/no-oslo"


@pytest.fixture(autouse=True)
def fleet(empty):
    return enter_fleet()


def test_export_says_what_it_wrote(annex, tmp_path):
    add("forces", "Ambush", units=["Red: Storm"])
    file = tmp_path / "all.txt"
    assert annex("export", file, "--secret").out == f"Wrote 5 records to {file}.\n"
    assert annex("export", file, "--public").out == f"Wrote 4 records to {file}.\n"
    assert "Ambush" not in file.read_text(encoding="utf-8")
    assert annex("export", tmp_path / "gaps", "--gaps", "--force", "Ambush").code == 0
    assert "Oslo" not in (tmp_path / "gaps" / "ships.csv").read_text(encoding="utf-8")


def test_export_static_writes_the_api_as_files(annex, tmp_path):
    run = annex("export", "--static", tmp_path / "site")
    files = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
    assert run.out == f"Wrote {len(files):,} files to {tmp_path / 'site'}.\n"
    assert any("no-oslo" in path.as_posix() for path in files)


def test_history_of_a_record_a_change_and_the_catalog(annex, fleet):
    number = edit(OSLO, standard_tons=1750, message="Jane's 1988", author="ola")
    annex("release", "1988")
    lines = annex("history", "Oslo").out.splitlines()
    assert re.fullmatch(
        rf"Change {number}, \d{{4}}-\d\d-\d\d \d\d:\d\d UTC, by ola \(release 1988\)", lines[0]
    )
    assert lines[1:4] == [
        "  Jane's 1988",
        f"  updated {OSLO} (Oslo)",
        "      Standard displacement: 1450 -> 1750",
    ]
    assert "      derived damage_points: 57 -> 67" in lines
    assert "`annex history --change 1` shows them." in annex("history").out
    short = annex("history", "--limit", 1, "--json")
    assert [(change["change"], change["author"]) for change in short.json] == [(number, "ola")]
    assert "earlier changes" in short.err
    assert annex("history", "--change", fleet).out.count("  created ") == 10


def test_delete_then_history_then_revert(annex):
    run = annex("delete", "Storm", "TM-1226", "-m", "Scrapped")
    assert run.out.splitlines()[-1] == f"Change {latest()}: 2 deleted."
    [deletion, _] = annex("history", "Storm", "--json").json
    assert (deletion["message"], deletion["author"]) == ("Scrapped", current_user().name)
    assert annex("revert", latest()).out.splitlines()[-1] == f"Change {latest()}: 2 created."
    assert document("ships/no-storm")["standard_tons"] == 100


def test_a_dry_run_writes_nothing(annex, fleet):
    for command in (["merge", "Penguin", "Terne"], ["delete", "Storm"], ["revert", fleet]):
        assert "Dry run, nothing written" in annex(*command, "--dry-run").out
    assert latest() == fleet


def test_merge_tells_what_it_leaves_behind(annex):
    run = annex("merge", "Penguin", "Terne")
    assert "Weapons m2: P/S(3)2 Box w/3 Penguin D -> P/S(3)2 Box w/3 Terne D" in run.out
    assert "The duplicate had 520 kts." in run.err
    assert annex("show", "Penguin", "--json").json["key"] == "terne"


def test_delete_starter_spares_a_users_own_records(annex, fleet):
    assert annex("delete", "--starter").out == "Nothing changed.\n"
    assert latest() == fleet


def test_release_and_errata_as_text_json_and_pdf(annex, tmp_path, fleet):
    assert (
        annex("release", "1988", "-m", "First").out == f"Release 1988 is the catalog as of change {fleet}.\n"
    )
    assert annex("diff", "1988").out == "Errata from 1988 to now: nothing changed.\n"
    edit("missiles/penguin", max_range_nm=16)
    annex("release", "1989")
    assert [line.split()[0] for line in annex("release").out.splitlines()] == ["1988", "1989"]
    text = annex("diff", "1988", "1989").out
    assert "    Max range: 15 -> 16\n" in text
    assert text.endswith(f"Sheets to reprint:\n  Oslo ({OSLO})\n  Fjord (forces/fjord)\n")
    reprint = annex("diff", "1988", "--json").json["reprint"]
    assert reprint[0] == {"collection": "ships", "key": "no-oslo", "name": "Oslo"}
    assert annex("diff", "1988", "1989", "-o", tmp_path / "errata.pdf").code == 0
    with pdfplumber.open(tmp_path / "errata.pdf") as printed:
        assert "Max range 15 nm 16 nm" in printed.pages[0].extract_text()


def test_restore_asks_before_it_overwrites(annex, tmp_path, fleet):
    assert f"up to change {fleet}" in annex("backup", tmp_path / "club.zip").out
    epoch = documents.stamp().epoch
    run = annex("restore", tmp_path / "club.zip")
    assert (run.code, "--replace" in run.err, documents.stamp().epoch) == (1, True, epoch)


def test_bad_input_gets_a_reason_and_changes_nothing(annex, fleet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command, message in {
        "export": "Say where",
        "export a.xlsx --release 1066": "no release",
        "export a.xlsx --force Fjrod": "Did you mean Fjord",
        "export a.xlsx --static site": "--static goes alone",
        "delete": "Say what to delete",
        "delete Oslo --starter": "Say what to delete",
        "delete Penguin": f"used by {OSLO}",
        "delete Storm Osloo": "Did you mean Oslo",
        "merge Oslo Penguin": "different annexes",
        "history Osloo": "Did you mean Oslo",
        "history --change 99": "no change 99",
        "history --limit -1": "--limit",
        "revert 99": "no change 99",
        "revert 1": "cannot be deleted",
        "release now": "cannot name a release",
        "diff 1066": "no release",
        "diff now -o errata.doc": ".pdf, .json or .txt",
        "backup missing/club.zip": "Cannot write",
        "restore missing.zip": "Cannot read",
    }.items():
        run = annex(*command.split())
        assert (command, run.code, run.out) == (command, 1, "")
        assert message in run.err
    assert (latest(), list(tmp_path.iterdir())) == (fleet, [])
