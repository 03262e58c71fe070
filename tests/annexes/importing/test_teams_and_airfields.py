"""A force's year, teams and airfields, in listings, tables, objects and merges."""

import re
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annexes import exporting
from annexes.drafts import Draft, Scope
from annexes.problems import Refused
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.viewers import OPERATOR
from annexes.writing import apply, three_way
from tests.annexes.gulf import FORCE, add_refit, enter_gulf, import_text, notices, write_force
from tests.annexes.maintaining import bring_in, document, edit

LISTING = """Gulf
Year: 1987
Side: Navy    Team: West
Perry "Escort" @ 10 E 0 N
Side: Tankers
Neutral: yes
Alvand @ 2,000 yds 090 from Escort
Side: Iran
Team: East
Airfield: Bandar Abbas @ 60 nm 000 from Escort
Kaman "Joshan" w/1 Harpoon @ 5 nm 180 from Bandar Abbas
Alvand out of action: SPS-40
2 F-4E w/Strike at Bandar Abbas
F-4E from Bandar Abbas @ 5 nm 090 from Bandar Abbas
"""
BANDAR = {"side": "Iran", "name": "Bandar Abbas", "east_nm": 10, "north_nm": 60}


@pytest.fixture
def gulf(empty):
    enter_gulf()
    return import_text(LISTING)


def members(field, *names):
    return [tuple(item[name] for name in names) for item in document(FORCE)[field]]


def export(path):
    exporting.export(path, exporting.ExportOptions(Reader(OPERATOR), secret=True))
    return path


def test_a_listing_gives_the_year_teams_and_airfields(gulf):
    assert notices(gulf) == []
    assert (document(FORCE)["year"], document(FORCE)["airfields"]) == (1987, [BANDAR])
    assert members("sides", "name", "team") == [("Navy", "West"), ("Tankers", "neutral"), ("Iran", "East")]
    assert members("units", "east_nm", "north_nm", "aboard")[1:] == [
        (11, 0, None),
        (10, 55, None),
        (None, None, None),
        (None, None, "Bandar Abbas"),
        (15, 60, "Bandar Abbas"),
    ]
    assert import_text(LISTING).change is None


def test_a_listing_changes_only_the_teams_and_airfields_that_it_gives(gulf):
    import_text(
        "Gulf\nSide: Navy\nAirfield: Masirah @ 100 nm 180 from Bandar Abbas\nSide: Iran\nPlayer: Ali\n"
    )
    assert members("airfields", "name", "north_nm") == [("Masirah", -40), ("Bandar Abbas", 60)]
    assert members("sides", "team") == [("West",), ("neutral",), ("East",)]
    import_text("Gulf\nSide: Tankers\nNeutral: no\nSide: Iran\nTeam: none\nAirfield: Bandar Abbas\n")
    assert members("sides", "team") == [("West",), (None,), (None,)]
    assert document(FORCE)["airfields"][1] == BANDAR


def test_cells_give_sides_and_airfields_and_old_cells_keep_the_team(gulf):
    sides = "Navy | Anna | Hold on; Tankers | team: Gray; Iran | | | South"
    airfields = "Iran: Bandar Abbas; Oman: Seeb @ 9 nm W of Joshan"
    import_text(f"Name,Sides,Airfields\nGulf,{sides},{airfields}\n", "forces.csv")
    assert members("sides", "name", "player", "orders", "team") == [
        ("Navy", "Anna", "Hold on", "West"),
        ("Tankers", None, None, "Gray"),
        ("Iran", None, None, "South"),
        ("Oman", None, None, None),
    ]
    assert members("airfields", "east_nm", "north_nm") == [(10, 60), (1, 55)]


def test_bad_teams_and_airfields_are_refused_at_their_line(gulf):
    causes = {
        "Airfield: Joshan": "Iran has another ship or airfield called",
        "Airfield: Jask @ 5 nm 040 from Escrot": "Did you mean Escort?",
        "Airfield: Jask @ 1 E 1 N, 20 kts": "can have only a position",
        "Airfield: Jask 60 nm 040 from Escort": "must give an airfield like",
        "Team: East    Neutral: yes": "gives Iran two teams",
        "Neutral: maybe": "must be yes or no",
    }
    for line, cause in causes.items():
        with pytest.raises(Refused, match=re.escape(cause)) as refusal:
            import_text(f"Gulf\nSide: Iran\nAirfield: Bandar Abbas\n{line}\n")
        assert [error.place.line for error in refusal.value.errors] == [4]
    with pytest.raises(Refused, match="needs both"):
        write_force(airfields=[BANDAR | {"north_nm": None}])
    with pytest.raises(Refused, match='Iran has no ship called "Bandar Abbas"'):
        write_force(airfields=[])


def test_an_airfield_is_the_origin_if_nothing_has_a_position(gulf):
    values = {"units": ["Red: Kaman @ 5 nm 090 from Jask"], "airfields": [{"side": "red", "name": "Jask"}]}
    outcome = apply([Draft("forces", {"key": "gulf", "name": "Gulf", **values}, Scope.WHOLE)])
    assert members("airfields", "side", "east_nm") == [("Red", 0)]
    assert members("units", "east_nm") == [(5,)]
    assert notices(outcome) == ["Positions are measured from this airfield, so it is at 0 E 0 N."]


def test_a_start_typed_into_an_exported_document_is_worked_out(gulf, tmp_path):
    text = export(tmp_path / "all.json").read_text()
    edited, count = re.subn(r'"name": ?"Bandar Abbas",', r'\g<0>"start":"7 nm 270 from Escort",', text)
    assert count == 1
    import_text(edited, "all.json")
    assert document(FORCE)["airfields"] == [BANDAR | {"east_nm": 3, "north_nm": 0}]


def test_a_new_name_for_a_side_or_an_airfield_carries_through(gulf):
    sides = document(FORCE)["sides"]
    edit(FORCE, sides=[*sides[:2], sides[2] | {"name": "Persia"}])
    assert members("airfields", "side") == [("Persia",)]
    edit(FORCE, airfields=[{"side": "Persia", "name": "Jask", "start": "70 E 5 N"}])
    assert members("units", "side", "aboard")[-2:] == [("Persia", "Jask")] * 2


def test_an_export_keeps_its_fits_when_the_catalog_gains_one(gulf, tmp_path):
    text = export(tmp_path / "all.txt").read_text()
    assert "Side: Iran\nTeam: East\nAirfield: Bandar Abbas @ 10 E 60 N\nus-kaman " in text
    add_refit(1985)
    copy = re.sub(r"(?m)^(Key|Revision): .*\n", "", text[text.index("Gulf\n") :]).replace("Gulf", "Copy")
    import_text(copy)
    assert document("forces/copy")["units"] == document(FORCE)["units"]
    assert bring_in(tmp_path / "all.txt").change is None


def test_the_sqlite_file_has_it_all(gulf, tmp_path):
    add_refit(1985)
    write_force("Alvand without Sea Cat, damaged 20, out of action: SPS-40")
    with closing(sqlite3.connect(export(tmp_path / "all.sqlite"))) as database:
        queries = [
            'SELECT damage_taken, "without", out_of_action FROM units',
            "SELECT year, sides ->> '$[0].team', airfields ->> '$[0].north_nm' FROM forces",
            "SELECT from_year, to_year, fit_year, follows FROM hulls JOIN ships ON ship = key WHERE fit_year",
        ]
        assert [database.execute(query).fetchall() for query in queries] == [
            [(20, '["missiles/sea-cat"]', '["radars/sps-40"]')],
            [(1987, "West", 60)],
            [(1988, 1995, 1985, None)],
        ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("navy.csv", "Name,Nation,Type,Year\nOslo,Norway,FF,1966\n"),
        ("navy.csv", "Name,Nation,Year,Displacement,Speed\nOslo,Norway,1966,1450,25\n"),
        ("navy.txt", "Oslo\nNation: Norway\nYear: 1966\nDisplacement: 1450\n"),
        ("navy.txt", "Nation: Norway\n\nOslo    FF\nYear: 1966\n"),
    ],
)
def test_year_is_a_ships_year_in_service(empty, name, text):
    import_text(text, name)
    assert document("ships/no-oslo")["in_service_year"] == 1966


@pytest.mark.parametrize("heading", ["Year", "Year,Side", "Year,Notes"])
def test_a_year_does_not_make_a_table_one_of_forces(empty, heading):
    with pytest.raises(Refused, match="do not show what it lists"):
        import_text(f"Name,{heading}\nOslo,1966\n", "navy.csv")


def test_a_listing_may_give_just_a_forces_year(gulf):
    import_text("Gulf\nAnnex: forces\nYear: 1988\n")
    assert document(FORCE)["year"] == 1988


FORCES = COLLECTIONS["forces"]
_BASE = FORCES.record_of(
    {
        "name": "Gulf",
        "sides": [{"name": "Navy"}, {"name": "Iran", "orders": "Attack."}],
        "airfields": [BANDAR],
        "units": [
            {"count": 1, "side": "Iran", "platform": "ships/kaman", "name": "Joshan"},
            {"count": 2, "side": "Iran", "platform": "aircraft/f-4e", "aboard": "Bandar Abbas"},
        ],
    }
)


def _replacing(force, field, member, old, new):
    return force | {field: [item | {member: new} if item[member] == old else item for item in force[field]]}


def _rename_side(force):
    force = _replacing(force, "sides", "name", "Iran", "Persia")
    return _replacing(
        _replacing(force, "units", "side", "Iran", "Persia"), "airfields", "side", "Iran", "Persia"
    )


def _rename_airfield(force):
    force = _replacing(force, "airfields", "name", "Bandar Abbas", "Havadarya")
    return _replacing(force, "units", "aboard", "Bandar Abbas", "Havadarya")


def _add_airfield(force):
    return force | {
        "airfields": [*force["airfields"], force["airfields"][0] | {"name": "Jask", "east_nm": 99}]
    }


def _add_flight(force):
    return force | {"units": [*force["units"], force["units"][1] | {"platform": "aircraft/p-3", "count": 1}]}


_EDITS = [
    _rename_side,
    _rename_airfield,
    _add_airfield,
    _add_flight,
    lambda force: _replacing(force, "sides", "team", None, "West"),
    lambda force: force | {"units": [force["units"][0] | {"without": ["radars/wm-28"]}, *force["units"][1:]]},
    lambda force: force | {"units": [force["units"][0] | {"damage_taken": 2}, *force["units"][1:]]},
    lambda force: force | {"year": 1987},
]


@given(st.lists(st.sampled_from(["ours", "theirs", "neither"]), min_size=len(_EDITS), max_size=len(_EDITS)))
def test_different_edits_of_a_force_all_stand_whichever_side_made_them(authors):
    def edited(*names):
        force = _BASE
        for change, author in zip(_EDITS, authors, strict=True):
            force = change(force) if author in names else force
        return force

    for first, second in (("ours", "theirs"), ("theirs", "ours")):
        assert three_way.merge(_BASE, edited(first), edited(second)) == (edited("ours", "theirs"), [])


def test_two_moves_of_one_airfield_are_one_conflict():
    current, edited = (_BASE | {"airfields": [BANDAR | move]} for move in ({"east_nm": 1}, {"north_nm": 1}))
    merged, conflicts = three_way.merge(_BASE, current, edited)
    assert (merged, [conflict.path for conflict in conflicts]) == (current, [("airfields", 0)])
