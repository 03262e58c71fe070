"""Teams, airfields, the year and a unit's condition in SimPlot's file."""

import json

import pytest

from annexes.exporting.simplot import build_scenario
from annexes.reading import Reader
from rules.references import Reference
from tests.annexes.test_simplot import SHIP, shape
from tests.web.visiting import write

pytestmark = pytest.mark.usefixtures("fleet")

# The airfield in a file that SimPlot 2.3 saved has a ship's members, less these.
NOT_ASHORE = {
    "Speed",
    "Course",
    "Range",
    "PastWaypointArray",
    "FutureWaypointArray",
    "SensorArray",
    "WeaponArray",
}


def export(**values):
    write("forces", name="Drill", start_time="0910", published=True, **values)
    scenario = build_scenario(Reader(), Reference("forces/drill"))
    return json.loads(scenario.content), " ".join(scenario.notices)


def test_teams_are_blue_and_red_and_only_a_third_that_fights_gets_a_notice():
    teams = {"Tankers": "neutral", "Escort": "West", "Iran": None, "Cover": "West", "Iraq": None}
    saved, notices = export(
        sides=[{"name": name, "team": team} for name, team in teams.items()],
        units=[{"side": name, "platform": "Osa II"} for name in teams],
    )
    assert [unit["Side"] for unit in saved["Units"]] == ["Neutral", "Blue", "Red", "Blue", "Neutral"]
    assert "SimPlot has only two hostile sides, so these are neutral: Iraq." in notices


def test_a_side_with_no_units_takes_no_color():
    saved, _ = export(
        sides=[{"name": name} for name in ("Umpire", "Escort", "Iran")],
        units=[{"side": name, "platform": "Osa II"} for name in ("Escort", "Iran")],
    )
    assert [unit["Side"] for unit in saved["Units"]] == ["Blue", "Red"]


def test_the_file_is_dated_in_the_forces_year():
    saved, _ = export(year=1987, units=[{"side": "US", "platform": "Spruance"}])
    times = [saved["Time"]["CurrentTurnTime"], saved["Units"][0]["PositionTimeDeleted"]]
    assert times == ["1987-01-01 09:10:00", "1988-01-01 09:10:00"]


def test_an_airfield_is_an_installation_with_its_airborne_flights_over_it():
    flight = {"side": "US", "platform": "SH-2F", "aboard": "Masirah"}
    saved, notices = export(
        airfields=[{"side": "US", "name": "Masirah", "east_nm": 12, "north_nm": -3}],
        units=[flight | {"count": 3}, flight | {"altitude": "low"}],
    )
    airfield, airborne = saved["Units"]
    assert shape(airfield) == {name: kind for name, kind in SHIP.items() if name not in NOT_ASHORE}
    assert [airfield[name] for name in ("IdNum", "UnitType", "Name")] == ["I001", "Airfield", "Masirah"]
    assert [(unit["X"], unit["Y"]) for unit in (airfield, airborne)] == [(1_200_000, -300_000)] * 2
    assert "when they take off: 3 × SH-2F Seasprite at Masirah." in notices


def test_a_damaged_ship_has_her_condition_as_text_and_a_speed_that_she_can_make():
    write("ships", name="Tern", nation="no", printed_damage_points=100, speed_kts=32)
    saved, notices = export(units=[{"side": "A", "platform": "Tern", "damage_taken": 50, "speed_kts": 30}])
    [ship] = saved["Units"]
    assert (ship["Speed"], ship["TextTags"]["AdditionalText"]) == (16_000, "50 points lost")
    assert "below their ordered speed: Tern (16 kts)." in notices
