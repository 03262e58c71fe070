"""SimPlot draws no arc for what a unit lacks, cannot use or has no rounds for."""

import json

import pytest

from tests.web.visiting import write


@pytest.fixture
def arc_labels(fleet, annex, tmp_path):
    def export(unit, **fields):
        write("forces", name="Drill", units=[{"side": "US", **unit}], **fields)
        done = annex("export", "--simplot", tmp_path / "drill.json", "--force", "drill")
        assert done.code == 0, done.err
        [saved] = json.loads((tmp_path / "drill.json").read_bytes())["Units"]
        return [arc["Label"] for name in ("WeaponArray", "SensorArray") for arc in saved.get(name, ())]

    return export


def test_a_ship_has_arcs_only_for_what_she_can_use(arc_labels):
    labels = arc_labels(
        {
            "platform": "Spruance",
            "weapons": [{"weapon": "Harpoon", "count": 1}, {"weapon": "Mk46", "count": 0}],
            "without": ["Tomahawk", "SPS-40"],
            "out_of_action": ["Mk15 Phalanx", "Mk91", "SQS-53"],
        }
    )
    names = {label.partition(" (")[0].partition(",")[0] for label in labels}
    assert names == {"Mk45 127mm/54", "Harpoon", "ASROC", "SPS-55", "SPQ-9A", "Mk23 TAS"}
    assert [label.partition(",")[0] for label in labels if "Harpoon" in label] == ["Harpoon (P #1)"]


@pytest.mark.parametrize(("year", "has_arc"), [(1993, False), (1994, True)])
def test_an_aircraft_has_no_arc_for_a_weapon_that_came_later(arc_labels, year, has_arc):
    write("air-ordnance", name="Auk", kind="missile", max_range_nm=18, in_service_year=1994)
    load = {"name": "Strike", "weapons": [{"weapon": "Auk", "count": 1}]}
    write("aircraft", name="Tern", nation="us", kind="helicopter", loadouts=[load])
    assert any("Auk" in label for label in arc_labels({"platform": "Tern"}, year=year)) == has_arc
