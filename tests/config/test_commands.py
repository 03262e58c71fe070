from itertools import count
from types import SimpleNamespace

import pdfplumber
import pytest

from accounts.models import Token
from annexes.models import Ship
from annexes.store import documents

SHEETS = {
    "Spruance": ([0, 36, 72, 108, 130, 144], [33, 25, 16, 8, 0], 14, ["SPG-60", "Mk91"]),
    "Osa II": ([0, 3, 5, 8, 9, 10], [36, 27, 18, 9, 0], 6, ["Drum Tilt", "Square Tie"]),
    "Foxtrot": ([0, 11, 22, 33, 40, 44], [16, 12, 8, 4, 0], 2, []),
}


def pages(path):
    with pdfplumber.open(path) as pdf:
        return [" ".join(page.extract_text().split()) for page in pdf.pages]


def test_from_a_listing_to_three_sheets(starter, annex, samples, tmp_path):
    assert annex("import", samples / "gulf-of-sidra.txt").code == 0
    assert annex("print", *SHEETS, "-o", tmp_path / "ships.pdf").code == 0
    printed = pages(tmp_path / "ships.pdf")
    for page, (name, (damage, speeds, mounts, directors)) in zip(printed, SHEETS.items(), strict=True):
        derived = annex("show", name, "--json").json["derived"]
        assert (derived["breakdown"]["damage"], derived["breakdown"]["speed_kts"]) == (damage, speeds)
        assert (derived["total_mounts"], [director["name"] for director in derived["directors"]]) == (
            mounts,
            directors,
        )
        assert all(text in page for text in (name, " ".join(map(str, damage)), " ".join(map(str, speeds))))


def test_a_pdf_never_replaces_a_spreadsheet(fleet, annex, tmp_path):
    (tmp_path / "ships.csv").write_bytes(b"Name")
    assert "is left as it is" in annex("print", "Spruance", "-o", tmp_path / "ships.csv").err
    assert (tmp_path / "ships.csv").read_bytes() == b"Name"


def test_a_second_import_changes_nothing(fleet, annex, samples):
    annex("import", samples / "gulf-of-sidra.txt")
    assert annex("import", samples / "gulf-of-sidra.txt").out == "Nothing changed: 3 unchanged.\n"


def test_a_dry_run_shows_old_against_new_with_the_derived_effect(fleet, annex, tmp_path):
    (tmp_path / "ships.csv").write_text("Name,Nation,Speed\nSpruance,US,30\n", encoding="utf-8")
    run = annex("import", tmp_path / "ships.csv", "--dry-run")
    assert "Speed: 33 -> 30" in run.out
    assert "33 25 16 8 0 -> 30 22 15 8 0" in run.out
    assert Ship.objects.get(key="us-spruance").speed_kts == 33


def test_errors_come_at_once_and_skip_invalid_writes_the_rest(fleet, annex, samples):
    before = documents.stamp().change
    run = annex("import", samples / "mistakes.csv", "--annex", "ships")
    assert (run.code, run.out, documents.stamp().change) == (1, "", before)
    assert all(f"row {row}" in run.err for row in range(3, 8))
    assert "Did you mean RIM-7M?" in run.err
    assert annex("import", samples / "mistakes.csv", "--annex", "ships", "--skip-invalid").code == 0
    assert Ship.objects.count() == 4


def test_show_gives_a_readable_record(fleet, annex):
    text = " ".join(annex("show", "osa", "ii").out.split())
    assert text.startswith("Osa II (ships/ly-osa-ii) Nation Libya")
    assert "Crew 30 (estimate)" in text
    assert "Damage 0 3 5 8 9 10" in text


def test_every_record_can_be_shown(fleet, annex):
    one_of_each = {reference.partition("/")[0]: reference for reference in documents.bodies()}
    for reference in one_of_each.values():
        assert f"({reference})" in annex("show", reference).out


def test_calc_shows_its_working_and_explains_itself(empty, annex):
    run = annex("calc", "damage-points", "displacement_tons=5830", "modifiers=aluminum-superstructure")
    assert "144" in run.out.partition("Working")[0]
    assert "reconstructed" in run.out.partition("Working")[2]
    assert "displacement_tons (required)" in annex("calc", "damage-points").err
    assert "matchup" in annex("calc").out


def test_verify_fails_on_errors_alone(fleet, annex):
    Ship.objects.bulk_create([Ship(key="us-bare", name="Bare", nation_id="us")])
    annex("verify", "--repair")
    report = annex("verify", "--json").json
    assert report["counts"]["error"] == 0 < report["counts"]["gap"]
    Ship.objects.filter(key="us-spruance").update(crew=1)
    assert annex("verify").code == 1
    assert annex("verify", "--repair").code == 0


def test_verify_compares_printed_with_computed_values(fleet, annex, tmp_path):
    (tmp_path / "ships.csv").write_text("Key,Damage points\nus-spruance,200\n", encoding="utf-8")
    annex("import", tmp_path / "ships.csv")
    findings = [
        finding
        for finding in annex("verify", "--json").json["findings"]
        if finding["reference"] == "ships/us-spruance"
    ]
    assert any("200" in finding["message"] and "144" in finding["message"] for finding in findings)


def test_a_token_is_printed_alone_stored_hashed_and_can_be_revoked(empty, annex):
    secret = annex("token", "ann").out.strip()
    assert " " not in secret
    assert secret not in str(list(Token.objects.values()))
    prefix, *_, user = annex("token", "--list").out.split()
    assert (secret.startswith(prefix), user) == (True, "ann")
    assert annex("token", "--revoke", prefix).code == 0
    assert not Token.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shwo"], "Did you mean show?"),
        (["show", "Spruanse"], "Did you mean Spruance?"),
        (["show", "\udcff"], "No record is called"),
        (["import", "absent.csv"], "absent.csv"),
        (["import", "absent.csv", "--set", "nation"], "must read FIELD=VALUE"),
        (["calc", "damage-pints"], "Did you mean damage-points?"),
        (["calc", "damage-points", "displacement_tons=-1"], "displacement_tons must be"),
        (["print", "-o", "out.pdf"], "Say what to print"),
        (["print", "Harpoon", "-o", "out.pdf"], "No ship or aircraft is called"),
        (["print", "Spruance", "-o", "absent/out.pdf"], "Cannot write"),
        (["print", "Spruance", "--release", "1", "-o", "out.pdf"], "There is no release"),
        (["print", "--force", "Gulf of Sidra", "--side", "Blue", "-o", "out.pdf"], "Libya"),
        (["backup", "."], "it is a folder"),
        (["token", "no spaces"], "cannot name an account"),
        (["serve", "--port", "70000"], "--port must be"),
        (["serve", "--workers", "0"], "--workers from 1 to 64"),
    ],
)
def test_bad_input_gets_a_message_and_writes_no_file(fleet, annex, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    run = annex(*arguments)
    assert (run.code, run.out) == (1, "")
    assert message in run.err
    assert not list(tmp_path.iterdir())


def test_map_set_source_and_create_missing(fleet, annex, tmp_path):
    (tmp_path / "club.csv").write_text("Boot,Weapons\nStorm,A(1)6 Box w/1 Penguin\n", encoding="utf-8")
    command = ["import", tmp_path / "club.csv", "--annex", "ships", "--map", "Boot=name"]
    command += ["--set", "nation=Norway", "--source", "Club list"]
    assert '"Penguin"' in annex(*command).err
    assert not Ship.objects.filter(nation="no").exists()
    assert "missiles/penguin is a new stub" in annex(*command, "--create-missing").err
    storm = annex("show", "no-storm", "--json").json
    assert storm["mounts"][0]["loads"] == [{"count": 1, "weapon": "missiles/penguin"}]
    assert storm["sources"] == ["club-list"]
    assert annex("show", "Penguin", "--json").json["remarks"].startswith("Stub")


def test_a_long_import_shows_progress(empty, annex, tmp_path, monkeypatch):
    rows = "".join(f"Boat {number},Norway\n" for number in range(500))
    (tmp_path / "ships.csv").write_text(f"Name,Nation\n{rows}", encoding="utf-8")
    monkeypatch.setattr("config.console.time", SimpleNamespace(monotonic=count(step=3).__next__))
    assert "... compiled: 500" in annex("import", tmp_path / "ships.csv").err


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("print --force gulf-of-sidra --side Libya --side Blue -o a.pdf", "--side"),
        ("print Spruance -o a.pdf --output b.pdf", "-o/--output"),
        ("export a.json --force gulf-of-sidra --force=other", "--force"),
        ("show Spruance --release a --rel b", "--release"),
        ("history --limit 20 --limit 5", "--limit"),
    ],
)
def test_an_option_with_one_value_cannot_be_given_twice(fleet, annex, tmp_path, monkeypatch, command, option):
    monkeypatch.chdir(tmp_path)
    run = annex(*command.split())
    assert (run.code, f"{option}: it is given twice" in run.err, list(tmp_path.iterdir())) == (2, True, [])
