"""Each sample, from the command line to its documents."""

import pytest

from annexes.models import Change

pytestmark = pytest.mark.usefixtures("starter")


@pytest.fixture
def imported(annex, samples):
    def run(name, *options):
        done = annex("import", samples / name, *options)
        assert done.code == 0, done.err
        return done

    return run


@pytest.fixture
def shown(annex):
    return lambda name: annex("show", name, "--json").json


def test_ship_listings(imported, shown):
    imported("gulf-of-sidra.txt")
    expected = {
        "us-spruance": ([0, 36, 72, 108, 130, 144], [33, 25, 16, 8, 0], None, 14, ["SPG-60", "Mk91"]),
        "ly-osa-ii": ([0, 3, 5, 8, 9, 10], [36, 27, 18, 9, 0], None, 6, ["Drum Tilt", "Square Tie"]),
        "su-foxtrot": ([0, 11, 22, 33, 40, 44], [16, 12, 8, 4, 0], [15, 11, 8, 4, 0], 2, []),
    }
    for key, figures in expected.items():
        derived = shown(f"ships/{key}")["derived"]
        rows = [derived["breakdown"][row] for row in ("damage", "speed_kts", "submerged_speed_kts")]
        assert (
            *rows,
            derived["total_mounts"],
            [director["name"] for director in derived["directors"]],
        ) == figures
    assert shown("ships/us-spruance")["critical_armor"] == [
        {"area": "Sensors", "rating": "light"},
        {"area": "Mk143 ABL", "rating": "light"},
    ]
    assert "Nothing changed" in imported("gulf-of-sidra.txt").out


def test_aircraft_listings(imported, shown):
    imported("air-listings.txt")
    mig, seasprite = shown("aircraft/ly-mig-23mf-flogger"), shown("aircraft/us-sh-2f-seasprite")
    assert (mig["d_ata_loaded"], mig["d_ata_unloaded"]) == (1.5, 3)
    assert (mig["high_speed_kts"], mig["very_high_speed_kts"]) == (1350, None)
    assert [load["name"] for load in seasprite["loadouts"]] == ["ASW", "Long patrol"]
    assert (seasprite["mad"], seasprite["esm"], seasprite["sonobuoys"]) == (True, True, 15)


def test_a_clubs_table(annex, samples, imported, shown):
    annex("delete", "--starter")
    notices = imported("club-ships.csv", "--annex", "ships").err
    figures = [
        (ship["standard_tons"], ship["speed_kts"], ship["crew"])
        for ship in map(shown, ["Oslo", "Köln", "Hvidbjørnen"])
    ]
    assert figures == [(1450, 25, 150), (2100, 30, 210), (1324, 18, None)]
    for text in ("Painted?", "2,700 full", "30+ knots", "1345 t", "33 km/h", "n/a"):
        assert text in notices


def test_a_german_table(imported, shown):
    imported("torpedoes-de.csv")
    torpedo = shown("Seeaal Übung")
    figures = [torpedo[name] for name in ("diameter_mm", "range_nm", "speed_kts", "remarks")]
    assert figures == [533, 10, 35, "=nur Übung"]


def test_all_mistakes_come_at_once_and_nothing_is_written(annex, samples):
    changes = Change.objects.count()
    done = annex("import", samples / "mistakes.csv", "--annex", "ships")
    lines = [line.partition("mistakes.csv, ")[2] for line in done.err.splitlines() if ", row " in line]
    expected = {
        "row 3, column Nation": "Atlantys",
        "row 4, column Displacement": "-5",
        "row 5, column Speed": "range",
        "row 5, column Crew": "whole number",
        "row 6, column Name": "row 2",
        "row 7, column Weapons": "RIM-7M",
    }
    found = dict(line.split(": ", 1) for line in lines)
    assert list(found) == list(expected)
    assert all(word in found[place] for place, word in expected.items())
    assert (done.code, Change.objects.count()) == (1, changes)


def test_skipping_mistakes_writes_the_sound_row(imported, shown):
    assert "1 created" in imported("mistakes.csv", "--skip-invalid").out
    assert shown("Good Hope")["standard_tons"] == 2450


def test_files_refer_to_each_other_in_any_order(annex, shown, tmp_path):
    (tmp_path / "a.txt").write_text("Raid\nPublished: yes\nSide: Blue\n2 Newcomer\n")
    (tmp_path / "b.txt").write_text("Newcomer  FF\nNation: UK\nWeapons:\nF(1)1 Tube w/2 Newfish F\n")
    (tmp_path / "torpedoes.csv").write_text("Name,Speed\nNewfish,40\n")
    assert "3 created" in annex("import", tmp_path).out
    assert shown("Newcomer")["mounts"][0]["loads"] == [{"count": 2, "weapon": "torpedoes/newfish"}]
    assert shown("forces/raid")["units"][0]["count"] == 2


def test_one_cell_of_a_rule_table(annex, shown, tmp_path):
    (tmp_path / "house.csv").write_text(
        "Table,Row,Column,Value\nair-target-modifiers,fast,modifier_pct,-25\n"
    )
    assert annex("import", tmp_path / "house.csv").code == 0
    rows = shown("tables/air-target-modifiers")["rows"]
    assert [row["modifier_pct"] for row in rows if "fast" in row.values()] == [-25]
