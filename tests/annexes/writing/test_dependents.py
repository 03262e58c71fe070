"""No accepted write leaves another record invalid: its users follow, or it is refused and names them."""

import pytest

from annexes import exporting
from annexes.drafts import Draft
from annexes.models import Unit
from annexes.operations import merging, reverting, verifying
from annexes.problems import AnnexError, InUse, Kind, Refused
from annexes.reading import Reader
from annexes.writing import apply, recompile
from tests.annexes.maintaining import add, bring_in, document, edit

pytestmark = pytest.mark.usefixtures("fleet")

HELICOPTER, SIDRA = "aircraft/us-sh-2f-seasprite", "forces/gulf-of-sidra"
PATROL = "Long patrol: 1 Mk46, 1 drop tank"


def members(force, name):
    return [unit[name] for unit in document(force)["units"] if unit[name]]


def errors():
    return [finding for finding in verifying.verify() if finding.level == "error"]


def carriers(*lines):
    for name in ("Nimitz", "Kitty Hawk"):
        add("ships", name, nation="us", type="CV", air_group=["82 SH-2F"])
    return add("forces", "Carriers", units=[f"Blue: {line}" for line in lines])


def test_a_force_follows_a_renamed_load_and_back():
    number = edit(HELICOPTER, loadouts=["Hunter: 2 Mk46", PATROL])
    assert members(SIDRA, "loadout") == ["Hunter"]
    assert not errors()
    reverting.revert(number)
    assert members(SIDRA, "loadout") == ["ASW"]


def test_a_load_chosen_by_number_stays_the_same_load():
    force = add("forces", "Patrol", units=["Blue: SH-2F w/2"])
    edit(HELICOPTER, loadouts=["Ferry: 2 drop tank", "ASW: 2 Mk46", PATROL])
    assert members(force, "loadout") == ["Long patrol"]
    edit(HELICOPTER, loadouts=["1 Mk46, 1 drop tank", "ASW: 2 Mk46"])
    assert members(force, "loadout") == ["1"]


@pytest.mark.parametrize("loads", [[PATROL], ["Ferry: 2 drop tank", PATROL]])
def test_a_load_that_a_force_flies_cannot_go(loads):
    with pytest.raises(Refused, match=f'{SIDRA}.*lose the ordnance load "ASW"'):
        edit(HELICOPTER, loadouts=loads)


def test_a_load_renamed_in_a_workbook_takes_the_forces_untouched_row_along(tmp_path):
    exporting.export(tmp_path, exporting.ExportOptions(force="gulf-of-sidra"))
    sheet = tmp_path / "aircraft.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"ASW: 2", b"Hunter: 2"))
    bring_in(tmp_path)
    assert members(SIDRA, "loadout") == ["Hunter"]


def test_aircraft_stay_aboard_a_renamed_class():
    force = carriers("Nimitz", "4 SH-2F aboard Nimitz")
    edit("ships/us-nimitz", name="Theodore Roosevelt")
    assert members(force, "aboard") == ["Theodore Roosevelt"]


@pytest.mark.parametrize(
    "write",
    [
        lambda: merging.merge_records("ships/us-kitty-hawk", "ships/us-nimitz"),
        lambda: merging.merge_records("ships/us-nimitz", "ships/us-kitty-hawk"),
        lambda: edit("ships/us-kitty-hawk", name="Nimitz"),
    ],
)
def test_two_air_groups_never_end_on_one_carrier(write):
    force = carriers("Kitty Hawk", "Nimitz", "4 SH-2F aboard Kitty Hawk", "2 SH-2F aboard Nimitz")
    with pytest.raises(Refused, match=f"{force}.*names of their own"):
        write()


def test_a_carrier_with_aircraft_aboard_does_not_become_a_submarine():
    force = carriers("Nimitz", "4 SH-2F aboard Nimitz")
    with pytest.raises(AnnexError, match="is a submarine"):
        merging.merge_records("ships/us-nimitz", Reader().find("Foxtrot"))
    with pytest.raises(Refused, match=f"{force}.*submarine"):
        edit("ships/us-nimitz", category="submarine", air_group=[])


def test_a_merged_aircraft_keeps_its_load_or_is_refused():
    twin = add("aircraft", "Seasprite", nation="us", loadouts=["Ferry: 2 drop tank"])
    with pytest.raises(Refused, match=SIDRA):
        merging.merge_records(HELICOPTER, twin)
    edit(twin, loadouts=["Ferry: 2 drop tank", "Hunter: 2 Mk46"])
    merging.merge_records(HELICOPTER, twin)
    assert members(SIDRA, "loadout") == ["Hunter"]


@pytest.mark.parametrize(("part", "member"), [("sides", "name"), ("units", "side")])
def test_a_renamed_side_keeps_its_orders_and_its_units(part, member):
    before = document(SIDRA)
    edit(SIDRA, **{part: [row | {member: "Red"} if row[member] == "Libya" else row for row in before[part]]})
    assert document(SIDRA)["sides"] == [before["sides"][0], before["sides"][1] | {"name": "Red"}]
    assert members(SIDRA, "side") == ["United States", "United States", "Red"]


def test_aircraft_stay_aboard_a_ship_that_the_force_renames():
    ship, *others = document(SIDRA)["units"]
    edit(SIDRA, units=[ship | {"name": "Hewitt"}, *others])
    assert members(SIDRA, "aboard") == ["Hewitt"]


def test_an_arc_in_use_is_followed_when_renamed_and_cannot_go():
    rows = document("tables/arcs")["rows"]
    new = rows[0] | {next(name for name, cell in rows[0].items() if cell == "F"): "X", "from_deg": 1}
    number = edit("tables/arcs", rows=[*rows, new])
    ship = add("ships", "Oslo", nation="no", mounts=["X(1)1 Mk45 127mm/54"])
    with pytest.raises(Refused, match=f"{ship}: the arc X"):
        reverting.revert(number)
    edit("tables/arcs", rows=[*rows, {name: "Y" if cell == "X" else cell for name, cell in new.items()}])
    assert document(ship)["mounts"][0]["line"].startswith("Y(1)1")


def test_a_standard_sonobuoy_is_in_use_by_the_aircraft_that_drop_it():
    with pytest.raises(InUse, match=HELICOPTER):
        apply(delete=[add("sonars", "DIFAR", kind="sonobuoy")])


def renamed_modifiers(name):
    modifiers = document("conversions/harpoon-3")["modifiers"]
    renamed = [row | {"name": name} if row["name"] == "submarine" else row for row in modifiers]
    return Draft("conversions", {"key": "harpoon-3", "modifiers": [row for row in renamed if row["name"]]})


def test_ships_keep_their_damage_points_when_a_modifier_is_renamed():
    boat = Reader().find("Foxtrot")
    before = document(boat)["derived"]["damage_points_by_scheme"]
    assert not [notice for notice in apply([renamed_modifiers("boat")]).notices if notice.kind.is_warning]
    assert document(boat)["damage_modifiers"] == ["boat"]
    assert document(boat)["derived"]["damage_points_by_scheme"] == before


def test_a_write_that_makes_a_value_unknown_succeeds_with_a_warning(annex, tmp_path):
    boat = add("ships", "Ula", nation="no", type="SS", standard_tons=1000)
    lost = [notice for notice in apply([renamed_modifiers(None)]).notices if notice.kind is Kind.NOW_UNKNOWN]
    assert any(boat in notice.records and notice.text.startswith("Damage points") for notice in lost)
    (tmp_path / "guns.json").write_text('[{"key": "mk45-127mm-54", "name": "Mk45 127mm/54"}]')
    run = annex("import", tmp_path / "guns.json", "--replace")
    assert (run.code, "Warning: " in run.err and "can no longer be worked out" in run.err) == (0, True)


def test_a_force_that_an_earlier_version_broke_can_be_withdrawn_and_mended():
    Unit.objects.filter(loadout="ASW").update(loadout="Lost")
    recompile(message="As 0.1.0 left it")
    outcome = apply([Draft("forces", {"key": "gulf-of-sidra", "published": False})])
    assert [notice.kind for notice in outcome.notices] == [Kind.OLD_FAULT]
    assert edit(HELICOPTER, ceiling_m=6000)
    edit(SIDRA, units=[unit | {"loadout": unit["loadout"] and "ASW"} for unit in document(SIDRA)["units"]])
    assert not errors()


def test_reverting_the_revert_of_a_merge_restores_its_redirect():
    twin = add("radars", "SPS 55 bis")
    merged = merging.merge_records(twin, "radars/sps-55").change
    reverting.revert(reverting.revert(merged).change)
    assert Reader().document_row(twin).merged_into == "sps-55"


def test_swapped_names_leave_each_unit_its_orders_and_its_load():
    first, second = document(SIDRA)["sides"]
    edit(SIDRA, sides=[first | {"name": second["name"]}, second | {"name": first["name"]}])
    assert members(SIDRA, "side") == ["Libya", "Libya", "United States"]
    edit(HELICOPTER, loadouts=["Long patrol: 2 Mk46", "ASW: 1 Mk46, 1 drop tank"])
    assert members(SIDRA, "loadout") == ["Long patrol"]
