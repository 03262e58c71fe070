"""Form 1. The expected figures are the samples', or worked by hand from the rules."""

from dataclasses import replace
from io import BytesIO

import pdfplumber
import pytest

import pdf
from tests.pdf import reading
from tests.pdf.fleet import SPRUANCE


def sheet(job, key, **options):
    return pdf.sheets(replace(job, **options), [f"ships/{key}"])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_spruance_fits_one_page_with_items_1_to_9(job, paper):
    printed = sheet(job, "spruance", paper=paper)
    assert printed.pages == 1
    assert (
        "1 Name 2 Class Spruance 3 Type DD Nation United States 4 Displacement (standard) 5830 tons"
        " 5 Speed 33 kts 6 Propulsion COGAG 7 Crew 296 8 Total mounts 14 9 Aircraft 2"
    ) in reading.text(printed)


@pytest.mark.parametrize(
    ("remark", "is_enough"),
    [
        ("Old. Critical Hit Armor: Sensors, and Mk143 ABL L. Fast.", True),
        ("Critical Hit Armor: Sensors and Mk143 ABL M.", False),
        ("Critical Hit Armor: Sensors L.", False),
        (None, False),
    ],
)
def test_critical_hit_armor_is_told_once(catalog, remark, is_enough):
    armor = [{"area": area, "rating": "light"} for area in ("Sensors", "Mk143 ABL")]
    ship = catalog.ship("Plated", critical_armor=armor, remarks=remark)
    text = reading.text(pdf.sheets(catalog.job(), [ship]))
    assert ("Armored against critical hits: Sensors (light), Mk143 ABL (light)." in text) != is_enough
    assert (remark or "") in text


def test_handling(job):
    expected = "Size Medium Size on radar Large Turn 30° Accelerate 5 kts Decelerate 10 kts Safe sea state 4"
    assert expected in reading.text(sheet(job, "spruance"))


def test_breakdown_rows_read_across(job):
    lines = reading.lines(sheet(job, "spruance"))
    assert "Damage points 0 36 72 108 130 144" in lines
    assert "Surface speed 33 25 16 8 0 Sinks" in lines
    assert "yds/turn 550 417 267 133 0" in lines


def test_a_submarine_has_a_submerged_row_and_diving_figures(job):
    text = reading.text(sheet(job, "foxtrot"))
    assert "Damage points† 0 11 22 33 40 44" in text
    assert "Submerged speed 15 11 8 4 0 Sinks" in text
    assert "Must surface at 33† points" in text
    assert "2–3 Pressure hull" in text


@pytest.mark.parametrize(("key", "lined_out"), [("spruance", True), ("foxtrot", False)])
def test_the_submerged_row_is_lined_out_for_a_surface_ship(job, key, lined_out):
    with pdfplumber.open(BytesIO(sheet(job, key).content)) as document:
        page = document.pages[0]
        label = page.search("Submerged speed")[0]
        through = [line for line in page.lines if label["top"] + 1 < line["top"] < label["bottom"] - 1]
    assert any(line["width"] > 400 for line in through) is lined_out


def test_weapons_carry_their_annex_statistics_and_directors(job):
    text = reading.text(sheet(job, "spruance"))
    assert "W1 F/A(1)2 Mk45 127mm/54 D1 3.2 15% 12.5 40% 6 / 3 7000 1" in text
    assert "W3 A(8)1 NATO Sea Sparrow D2 SAM SARH 1–8" in text
    assert "W4 P/S(4)2 Mk141 – SSM I/TARH 3–60* 561* 4.68* Low VLow – 80%* 46 8 4/mount 4 each" in text
    assert "W7 P/S(3)2 Mk32 324mm TT – AH Submarine 6 45 750 60% 22 3 each" in text
    assert "D1 SPG-60 A/S W1 D2 Mk91 A/S W3" in text
    assert "SQS-53 Hull 6 70% 3 50% 1" in text


def test_a_standoff_weapons_payload_gets_a_row(catalog):
    reference = catalog.ship("Picket", ["F(8)1 Mk16 w/8 ASROC"])
    assert "Mk46 AH Submarine 6 45 750 60% 22 Payload" in reading.text(pdf.sheets(catalog.job(), [reference]))


def test_there_is_a_box_for_each_damage_point_and_each_round(catalog):
    def boxes(rounds, points):
        ship = catalog.ship("Boat", [f"P/S(4)2 Mk141 w/{rounds} Harpoon"], printed_damage_points=points)
        return reading.tick_boxes(pdf.sheets(catalog.job(), [ship]))

    assert boxes(7, 60) - boxes(4, 60) == 6
    assert boxes(4, 100) - boxes(4, 60) == 40


def test_a_large_ship_says_what_a_box_stands_for(job):
    assert "1 box = 5 points" in reading.text(sheet(job, "iowa"))


def test_unknown_is_never_printed_as_a_figure(job):
    text = reading.text(sheet(job, "mystery"))
    assert "4 Displacement 5 Speed 6 Propulsion 7 Crew 8 Total mounts 9 Aircraft Damage points Size" in text
    assert "None" not in text


def test_a_ship_with_no_weapons_entered_has_sections_to_write_in(job):
    text = reading.text(sheet(job, "mystery"))
    assert all(title in text for title in ("GUNS", "MISSILES", "TORPEDOES", "DIRECTORS", "RADARS", "SONARS"))


@pytest.mark.parametrize(
    ("options", "gun", "turn"),
    [
        ({"distances": "inches"}, "6.4 15% 25 40%", "in/turn 0.55"),
        ({"distances": "inches", "scale": 72000}, "3.2 15% 12.5 40%", "in/turn 0.28"),
        ({"distances": "centimeters"}, "16.3 15% 63.5 40%", "cm/turn 1.4"),
    ],
)
def test_distances_at_the_table_scale(job, options, gun, turn):
    text = reading.text(sheet(job, "spruance", **options))
    assert gun in text
    assert turn in text
    assert f"{options['distances']} at 1:{options.get('scale', 36000):,}" in text
    assert " nm" not in text


def test_a_line_of_a_thousand_mounts_still_prints(catalog):
    lines = ["P/S(1)1000 Mk141 w/999 Harpoon //100 Mk91", *SPRUANCE]
    reference = catalog.ship("Hedgehog", lines, printed_damage_points=100_000, speed_kts=200)
    printed = pdf.sheets(catalog.job(), [reference])
    assert reading.faults(printed) == []
    assert "500 × Mk141" in reading.text(printed)


def test_an_estimated_fit_of_weapons_and_sensors_is_starred(catalog):
    reference = catalog.ship("Guess", SPRUANCE[:1], ["SPS-40"], estimated=["mounts", "sensors"])
    text = reading.text(pdf.sheets(catalog.job(), [reference]))
    assert "W1 F/A(1)2 Mk45 127mm/54* D1" in text
    assert "SPS-40* Air" in text
