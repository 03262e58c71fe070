"""The members and their types are those of a referee's file that SimPlot 2.3 saved."""

import json

import pytest

from tests.club.people import user_named
from tests.web.visiting import Visitor, write

INTERVAL = {"Minutes": int, "Seconds": int}
ARC = {
    **dict.fromkeys(["Tag", "Label", "ArcColor"], str),
    **dict.fromkeys(["MinRange", "MaxRange", "StartAngle", "ArcAngle"], float),
    **dict.fromkeys(["IsFilled", "IsVisible"], bool),
}
TAGS = ["Altitude", "Callsign", "Class", "CourseSpeed", "Depth", "Name", "TrackNum", "UnitType"]
SHIP = {
    **dict.fromkeys(["IdNum", "Side", "Name", "UnitClass", "UnitType", "FormationName"], str),
    **dict.fromkeys(["PositionTimeCreated", "PositionTimeDeleted"], str),
    **dict.fromkeys(["TrackNumber", "Number", "X", "Y", "Speed", "Course", "Range"], int),
    **dict.fromkeys(["FormationBearing", "FormationDistance"], int),
    **dict.fromkeys(
        ["ShowSunk", "IsActiveRadar", "IsActiveSonar", "IsInFormation", "IsFormationCenter"], bool
    ),
    "PastWaypointArray": {},
    "FutureWaypointArray": {},
    "SensorArray": [ARC],
    "WeaponArray": [ARC],
    "TextTags": {f"Tag{tag}": bool for tag in TAGS} | {"AdditionalText": str},
}
FILE = {
    "File": str,
    "SimPlot Version": str,
    "IsIntegerFile": bool,
    "TypeOfGame": int,
    "Scenario": {"ScenarioName": str}
    | dict.fromkeys(["LastId", "CurrentTrackNumber", "CurrentPlayerTrackNumber", "Phase", "TypeOfMap"], int),
    "Time": {"CurrentTurnTime": str, "CurrentPositionTime": str, "CurrentTurnInterval": INTERVAL},
    "Turns": [{"TurnTime": str, "TurnInterval": INTERVAL}],
    "Overlays": {},
    "Formations": {},
    "Objects": [str],
    "Units": [SHIP],
}
KINKAID = {"side": "US", "platform": "Spruance", "name": "Kinkaid", "east_nm": 1.5, "north_nm": -2}


def shape(value):
    if isinstance(value, list):
        return [part for at, part in enumerate(map(shape, value)) if not at or part != shape(value[0])]
    return {name: shape(member) for name, member in value.items()} if isinstance(value, dict) else type(value)


@pytest.fixture
def exported(fleet, annex, tmp_path):
    def export(*units):
        write("forces", name="Drill", start_time="0910", units=list(units))
        done = annex("export", "--simplot", tmp_path / "drill.json", "--force", "drill")
        assert done.code == 0, done.err
        return json.loads((tmp_path / "drill.json").read_bytes()), done.err

    return export


def arcs(unit, member, name):
    figures = ("MinRange", "MaxRange", "StartAngle", "ArcAngle")
    return [tuple(arc[figure] for figure in figures) for arc in unit[member] if arc["Label"].startswith(name)]


def test_it_has_the_shape_of_a_saved_file(exported):
    saved, _ = exported(KINKAID, {"side": "Libya", "platform": "Osa II", "count": 2})
    assert shape(saved) == FILE
    assert saved["Objects"] == [unit["IdNum"] for unit in saved["Units"]] == ["S001", "S002", "S003"]
    assert saved["Scenario"]["LastId"] == 3
    assert saved["Scenario"]["CurrentTrackNumber"] > max(unit["TrackNumber"] for unit in saved["Units"])
    times = [saved["Units"][0][f"PositionTime{event}"] for event in ("Created", "Deleted")]
    assert times == ["1975-01-01 09:10:00", "1976-01-01 09:10:00"]


def test_a_ship_has_her_start_and_an_arc_for_each_mount_and_sensor(exported):
    saved, notices = exported(KINKAID | {"course_deg": 270, "speed_kts": 15.5})
    [ship] = saved["Units"]
    start = [ship[name] for name in ("Side", "UnitType", "X", "Y", "Course", "Speed")]
    assert start == ["Blue", "Destroyer", 150_000, -200_000, 270_000, 15_500]
    assert arcs(ship, "WeaponArray", "Harpoon") == [(3, 60, 210, 120), (3, 60, 30, 120)]
    # Port and Port Bow join: 210 to 330, and 270 to 360.
    assert [arc[2:] for arc in arcs(ship, "WeaponArray", "Tomahawk")] == [(210, 150), (0, 150)]
    assert arcs(ship, "SensorArray", "SPS-55") == [(0, 40, 0, 360)]
    assert "position" not in notices


def test_submarines_and_flights_in_the_air_have_a_depth_or_altitude(exported):
    flight = {"side": "US", "platform": "SH-2F", "aboard": "Kinkaid", "loadout": "ASW"}
    boat = {"side": "Libya", "platform": "Foxtrot", "depth": "deep"}
    saved, _ = exported(flight, KINKAID, flight | {"count": 2, "altitude": "medium"}, boat)
    _, air, sub = saved["Units"]
    assert [air[name] for name in ("IdNum", "UnitType", "Number", "X", "Altitude")] == [
        "A002",
        "Helo ASW",
        2,
        150_000,
        2_000_000,
    ]
    assert [arc[2:] for arc in arcs(air, "SensorArray", "LN-66")] == [(300, 120)]
    assert len(arcs(air, "WeaponArray", "Mk46")) == 1
    assert [sub[name] for name in ("IdNum", "UnitType", "Side", "Depth")] == [
        "U003",
        "Sub Diesel",
        "Red",
        250_000,
    ]
    assert air.keys() - SHIP.keys() == {"Altitude", "AssignedAltitude", "Climb", "Descend"}
    assert sub.keys() - SHIP.keys() == {"Depth", "AssignedDepth", "Ascend", "Descend"}


def test_units_with_no_position_stand_apart_and_a_third_side_is_neutral(exported):
    saved, notices = exported(*({"side": side, "platform": "Osa II", "count": 2} for side in "ABC"))
    places = [(unit["Side"], unit["X"] // 100_000, unit["Y"] // 100_000) for unit in saved["Units"]]
    assert places == [
        (side, x, y) for side, x in [("Blue", 0), ("Red", 50), ("Neutral", 100)] for y in (0, -2)
    ]
    assert "laid out apart by side: Osa II" in notices
    assert "these are neutral: C." in notices


def test_a_weapon_of_unknown_range_is_named_and_not_drawn(exported):
    write("missiles", name="Riddle")
    write("ships", name="Tern", nation="no", mounts=["F(1)1 Box w/1 Riddle"])
    saved, notices = exported({"side": "A", "platform": "Tern"})
    assert ("WeaponArray" in saved["Units"][0], "no arc: Riddle" in notices) == (False, True)


def test_more_units_than_it_can_number_are_refused(fleet, annex, tmp_path):
    write("forces", name="Swarm", units=[{"side": "A", "platform": "Osa II", "count": 1000}])
    done = annex("export", "--simplot", tmp_path / "swarm.json", "--force", "swarm")
    assert (done.code, "at most 999" in done.err, list(tmp_path.iterdir())) == (1, True, [])


def test_the_api_and_the_site_give_the_same_file_and_keep_it_as_secret_as_the_force(exported):
    saved, _ = exported(KINKAID)
    editor = Visitor(user_named("ann"))
    answer = editor.client.get("/api/v1/forces/drill/simplot.json")
    assert (answer.json(), "course or speed" in answer["Annex-Notices"]) == (saved, True)
    assert (
        editor.open("/forces/drill/").follow("As a SimPlot scenario").press("Download").response.json()
        == saved
    )
    for root in ("/api/v1/", "/"):
        assert Visitor().client.get(f"{root}forces/drill/simplot.json").status_code == 404
