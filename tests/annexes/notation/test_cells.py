"""Cells as people write them. A long ton is 1,016.05 kg, a knot 1.852 km/h."""

import pytest

from annexes.notation.cells import CellReader, DateCell, NumberCell
from annexes.notation.headings import vocabulary
from annexes.notation.parsed_cell import FileStyle
from annexes.problems import InvalidValue, Kind
from annexes.schema.collections import COLLECTIONS


def meaning(heading, cell, collection="ships", style=None):
    collection = COLLECTIONS[collection]
    return CellReader(collection, vocabulary(collection).find(heading), style or FileStyle())(cell)


def tons(standard=None, light=None, full_load=None, submerged=None):
    return {f"{name}_tons": figure for name, figure in locals().items() if figure}


@pytest.mark.parametrize(
    ("cell", "values"),
    [
        *((cell, tons(1450)) for cell in ["1450", "1,450", "1.450", "1 450", "1'450", "1450.0", "1.45e3"]),
        *(
            (cell, tons(1450))
            for cell in ["１４５０", "~1,450", "ca. 1450 tons", "1450[3]", "1450*", "**1450**"]
        ),
        ("1345 t", tons(1324)),
        ("1,120 short tons", tons(1000)),
        ("1,000 long tons (1,016 t; 1,120 short tons)", tons(1000)),
        ("2,100 tons (std), 2,700 full", tons(2100, full_load=2700)),
        ("Light: 900 tons Full load: 1,200 tons", tons(light=900, full_load=1200)),
        ("1,500 surfaced 2,400 submerged", tons(1500, submerged=2400)),
        ("1,500 tons (2,000 full load)", tons(1500, full_load=2000)),
        ("500 tons light, 800 tons full, 300 tons dead", tons(light=500, full_load=800)),
        ("800 tons (loaded), 500 tons (light draft)", tons(light=500, full_load=800)),
        ("800 tons fully laden", tons(full_load=800)),
        ("500 tons (standard) 800 tons (deep load)", tons(500, full_load=800)),
        ("500 tons (light) 800 tons (max)", tons(light=500, full_load=800)),
        ("500 tons (unloaded)", tons(light=500)),
        ("700 tons (design) 800 tons (full load)", tons(full_load=800)),
        ("800 tons (full (with 200 tons of stores))", tons(full_load=800)),
        *((cell, {}) for cell in ["n/a", "—", "?", "Unknown", "NaN", "144 (computed)"]),
    ],
)
def test_displacement(cell, values):
    assert meaning("Displacement", cell).values == values


@pytest.mark.parametrize(
    ("heading", "cell", "values"),
    [
        ("Speed", "33 km/h", {"speed_kts": 18}),
        ("Speed (km/h)", "50", {"speed_kts": 27}),
        ("Speed (km/h)", "25 kts", {"speed_kts": 25}),
        ("Speed", "18,5", {"speed_kts": 18.5}),
        ("Speed", "18½ knots", {"speed_kts": 18.5}),
        ("Speed", "18¼ knots", {"speed_kts": 18.25}),
        ("Speed", "18¾ knots", {"speed_kts": 18.75}),
        ("Speed", "more than 30 knots (56 km/h; 35 mph)", {"speed_kts": 30}),
        ("Speed", "20 kn (design) 21.9 kn (trials)", {"speed_kts": 20}),
        ("Speed", "45 knots (sea state 3)", {"speed_kts": 45}),
        ("Speed", "16/15 kts", {"speed_kts": 16, "submerged_speed_kts": 15}),
        ("Speed (submerged/surfaced)", "16/15", {"speed_kts": 15, "submerged_speed_kts": 16}),
        ("Displacement (standard/full)", "1,450/1,700", tons(1450, full_load=1700)),
        ("Surf Speed", "33 25 16 8 0 Sinks", {"printed_speed_row": [33, 25, 16, 8, 0]}),
        ("Subm Speed", "15 11 8 4 0", {"printed_submerged_speed_row": [15, 11, 8, 4, 0]}),
        ("Surf. speed", "16", {"speed_kts": 16}),
        ("Surface speed", "16", {"speed_kts": 16}),
        ("Subm. speed", "15 kn (28 km/h; 17 mph)", {"submerged_speed_kts": 15}),
        ("Crew", "120 (15 officers)", {"crew": 120}),
        ("Crew", "120 crew, 300 troops", {"crew": 120}),
        ("Dam Pts", "144", {"printed_damage_points": 144}),
        ("In service", "11/20/1985", {"in_service_year": 1985}),
        ("In service", DateCell("1985-11-20"), {"in_service_year": 1985}),
        ("Displacement", NumberCell("1450.125"), tons(1450)),
        ("Damage Mod", ".75", {"damage_modifier_pct": -25}),
        ("Damage Mod", "submarine, -25%", {"damage_modifiers": ["submarine"], "damage_modifier_pct": -25}),
        (
            "Hulls",
            "Kinkaid (DD-965); Elliot",
            {"hulls": [{"name": "Kinkaid", "number": "DD-965"}, {"name": "Elliot"}]},
        ),
        ("Hydrofoil", "Y", {"hydrofoil": True}),
        ("Type", "FF.", {"type": "FF"}),
        ("Name", "Unknown", {"name": "Unknown"}),
        ("Name", "nan", {}),
        ("Class", "Oslo[1]", {"name": "Oslo"}),
        ("Remarks", "See [1]*", {"remarks": "See [1]*"}),
    ],
)
def test_other_columns_of_ships(heading, cell, values):
    assert meaning(heading, cell).values == values


@pytest.mark.parametrize(
    ("heading", "cell", "reason"),
    [
        ("Speed", "15-18 knots", "range"),
        ("Speed", "15 to 18", "range"),
        ("Speed", "1-May", "date"),
        ("Speed", DateCell("2020-01-05"), "date"),
        ("Speed", "#DIV/0!", "error value"),
        ("Speed", "Mach 2", "not a unit"),
        ("Speed", "fast", "no figure"),
        ("In service", DateCell("1905-05-28"), "date"),
        ("Displacement", "1,350/1,745 tons", "for one figure"),
        ("Displacement", "237 tons; 265 tons", "for one figure"),
        ("Displacement", "6,000 tons (full load) (1896)", "does not say what 1896 is"),
        ("Displacement", "600 tons (as a yacht) 800 tons (full)", "does not say what 600 is"),
        ("Displacement", "1,700 tons (light 2,500 tons (full)", "two labels"),
        ("Displacement", "6,000 GRT", "another measure"),
        ("Displacement", "900 tons (l)", "another measure"),
        ("Displacement", "(5)", "negative"),
        ("Displacement", "5-", "negative"),
        ("Displacement", "1,45,0", "not one number"),
        ("Displacement", "3k tons", "in full"),
        ("Displacement", "3 thousand tons", "in full"),
        ("Crew", "15 officers, 120 men", "Write the total"),
        ("Crew", "120 + 15 officers", "Write the total"),
        ("Crew", "120 (+15 officers)", "Write the total"),
        ("Hydrofoil", "maybe", "yes or no"),
    ],
)
def test_nothing_is_guessed(heading, cell, reason):
    with pytest.raises(InvalidValue, match=reason):
        meaning(heading, cell)


def test_three_decimals_are_doubtful_where_the_file_shows_decimal_points():
    with pytest.raises(InvalidValue, match=r"could be 13910 or 13\.91"):
        meaning("Displacement", "13.910", style=FileStyle("."))


def test_the_files_decimal_mark_settles_a_doubtful_figure():
    assert meaning("Range", "1,250", "missiles", FileStyle(",")).values == {"max_range_nm": 1.25}
    assert meaning("Range", "1.250", "missiles", FileStyle(",")).values == {"max_range_nm": 1250}
    assert meaning("Range", "1,250", "missiles", FileStyle(".")).values == {"max_range_nm": 1250}
    with pytest.raises(InvalidValue, match="could be"):
        meaning("Range", "1,250", "missiles", FileStyle("", usual_mark=""))


def test_a_mile_must_say_which_it_is():
    with pytest.raises(InvalidValue, match="nautical or statute"):
        meaning("Range", "20 miles", "missiles")


@pytest.mark.parametrize(
    ("cell", "topics"),
    [
        ("25 kts", []),
        ("30+", [Kind.HEDGE]),
        ("33 km/h", [Kind.CONVERTED]),
        ("25[1]", [Kind.FOOTNOTE]),
        ("n/a", [Kind.UNKNOWN]),
        ("25 kts max, 12 kts cruising", [Kind.LEFT_OUT]),
    ],
)
def test_each_interpretation_has_a_topic(cell, topics):
    assert meaning("Speed", cell).kinds == topics


def test_bands_and_modifiers_of_a_scheme():
    low, high = meaning("Bands", "up to 500: tons/20; over 500: 0.85 * tons^0.667 + 9", "conversions").values[
        "bands"
    ]
    assert (low["over_tons"], low["up_to_tons"], low["divisor"]) == (None, 500, 20)
    assert (high["over_tons"], high["coefficient"], high["exponent"], high["offset"]) == (500, 0.85, 0.667, 9)
    assert meaning("Modifiers", "submarine -50%", "conversions").values == {
        "modifiers": [{"name": "submarine", "pct": -50}]
    }


@pytest.mark.parametrize("cell", ["0910", "910", "9:10", DateCell("09:10:00")])
def test_a_start_time_survives_a_spreadsheet(cell):
    assert meaning("Start time", cell, "forces").values == {"start_time": "0910"}
