"""A unit's line: its rounds, the systems that it lacks, its damage and its start."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annexes.drafts import Draft
from annexes.operations.merging import merge_records, move_record
from annexes.problems import InUse, InvalidValue, Refused
from annexes.schema.collections import COLLECTIONS
from annexes.schema.parts import Labels
from annexes.schema.parts.unit_starts import Relative, parse_start
from annexes.store import documents
from annexes.writing import Policy, apply
from tests.annexes.gulf import (
    AIR_HARPOON,
    FORCE,
    HARPOON,
    SEA_CAT,
    enter_gulf,
    import_text,
    notices,
    read_unit,
    write_force,
)
from tests.annexes.maintaining import add, assert_compiled, document, edit

SPS_40, SPS_55, PHALANX = "radars/sps-40", "radars/sps-55", "guns/mk15-phalanx"
ONE_HARPOON = {"weapons": [{"count": 1, "weapon": HARPOON}]}
C_802 = {"weapons": [{"count": 4, "weapon": "missiles/c-802"}], "without": [HARPOON]}
START = {"east_nm": 12, "north_nm": 3, "speed_kts": 18}
BATTERED = {"without": [SEA_CAT], "damage_taken": 20, "out_of_action": [SPS_40]}


@pytest.fixture
def gulf(empty):
    enter_gulf()


LINES = {
    'Kaman "Joshan" w/1 Harpoon': {"name": "Joshan", **ONE_HARPOON},
    "Kaman w/0 harpoon": {"weapons": [{"count": 0, "weapon": HARPOON}]},
    "Kaman w/1 Mk141": ONE_HARPOON,
    "Kaman w/2 missiles/harpoon in place of Harpoon": {
        "weapons": [{"count": 2, "weapon": "missiles/harpoon"}],
        "without": [HARPOON],
    },
    "Kaman w/4 C-802 in place of Harpoon": C_802,
    "Kaman without Harpoon, w/4 C-802": C_802,
    "Kaman w/4 C-802 instead of Harpoon, C-802 out of action": C_802 | {"out_of_action": ["missiles/c-802"]},
    "Kaman without WM-28": {"without": ["directors/wm-28", "radars/wm-28"]},
    'Alvand "Sahand" without Sea Cat': {"name": "Sahand", "without": [SEA_CAT]},
    'Alvand "Sahand" - Sea Cat': {"name": "Sahand", "without": [SEA_CAT]},
    "Alvand “Sahand” –Sea Cat": {"name": "Sahand", "without": [SEA_CAT]},
    "Alvand #F 74 - Sea Cat - Phalanx": {"hull_number": "F 74", "without": [SEA_CAT, PHALANX]},
    "Alvand w/o Quad box and air search": {"without": [SEA_CAT, SPS_40]},
    "Alvand w/2 Sea Cat and 1 Sea Killer": {
        "weapons": [{"count": 2, "weapon": SEA_CAT}, {"count": 1, "weapon": "missiles/sea-killer"}]
    },
    "Alvand SPS-40 out of action": {"out_of_action": [SPS_40]},
    "Alvand, SPS-40, SPS-55 out of action": {"out_of_action": [SPS_40, SPS_55]},
    'Alvand "Sahand" SPS-40 and SPS-55 out of action': {"name": "Sahand", "out_of_action": [SPS_40, SPS_55]},
    "Alvand out of action SPS-40": {"out_of_action": [SPS_40]},
    "Alvand #74 Sea Cat out of action": {"hull_number": "74", "out_of_action": [SEA_CAT]},
    "Alvand without Sea Cat, damaged 20, out of action: SPS-40": BATTERED,
    "ALVAND DAMAGED 20 POINTS WITHOUT SEA CAT SPS-40 OUT OF ACTION": BATTERED,
    "Alvand without Sea Cat, SPS-40 out of action and damaged 20": BATTERED,
    "Alvand @ 12 E 3 N, 18 kts, SPS-40 out of action, without Sea Cat damaged 20": BATTERED | START,
    "us-alvand damaged 20 SPS-40 out of action - Sea Cat @ 12 E 3 N,18 kts": BATTERED | START,
    "F-4E w/2 Harpoon": {"weapons": [{"count": 2, "weapon": AIR_HARPOON}]},
    "F-4E w/Strike without APQ-120": {"loadout": "Strike", "without": ["air-radars/apq-120"]},
    "F-4E w/Ferry without tanks": {"loadout": "Ferry without tanks"},
    'Alvand "Damaged 20 without Sea Cat"': {"name": "Damaged 20 without Sea Cat"},
}


def test_each_line_gives_its_unit_and_its_texts_give_it_back(gulf):
    field = COLLECTIONS["forces"].fields["units"]
    for line, expected in LINES.items():
        write_force(units=[])
        unit = read_unit(line)
        assert {name: unit[name] for name in unit.keys() - {"count", "platform"}} == expected, line
        [stored] = document(FORCE)["units"]
        labels = Labels(documents.fetch(field.references([stored])))
        texts = field.with_text_fields(stored, labels)
        shown = ("side", "platform", "name", "hull_number", "loadout", "condition", "start")
        assert write_force({name: texts[name] for name in shown}).change is None, line
        assert write_force(units=field.format_lines([stored], labels)).change is None, line
    assert_compiled()


REFUSED = {
    'Alvand "Sahand" no Sea Cat': '"no Sea Cat", which is not understood there. It must read [COUNT] CLASS',
    'Alvand "Sahand" (74)': '"(74)", which is not understood',
    'Alvand "Sahand" "Sabalan"': "not understood",
    'Alvand "Sahand" at 20 kts': "not understood",
    "Alvand #74 no Sea Cat": 'the hull number "74 no Sea Cat"',
    'Alvand #74 "Sahand"': "the hull number",
    'Alvand "Sahand" damaged': '"damaged", which is not understood',
    "Alvand damaged 20%": "must be whole damage points",
    "Alvand damaged 2 damaged 3": "says damaged twice",
    "Alvand without": "a mark with nothing after it",
    "Alvand without Sea Kat": 'Alvand has no "Sea Kat". Did you mean Sea Cat?',
    "Alvand without Sea": "fits several systems of Alvand",
    "Alvand without missiles/harpoon": "Alvand has no Harpoon",
    'Alvand "Sahand" SPS-99 out of action': 'Alvand has no "SPS-99"',
    "Alvand without Sea Cat, Phalanx, SPS-40 out of action": "does not say which of",
    "Alvand without Sea Cat, out of action: Sea Cat": "cannot both be without",
    "Alvand in place of Sea Cat": "must say what it has instead",
    "Kaman w/Harpoon": "must say how many",
    "Kaman w/1 Maverick": "Unknown missile",
    "F-4E w/0 Maverick": "cannot have 0",
    "F-4E w/1 Sea Cat": "Unknown air ordnance",
    "F-4E damaged 2": "only a ship has damage points",
}


def test_a_line_that_is_not_understood_is_refused(gulf):
    for line, cause in REFUSED.items():
        with pytest.raises(Refused, match=re.escape(cause)):
            write_force(line)


def test_aboard_ends_at_a_system_and_swallows_nothing(gulf):
    ship = 'Alvand "Life without End"'
    write_force(ship, "F-4E aboard Life without End without APQ-120")
    aircraft = document(FORCE)["units"][1]
    assert (aircraft["aboard"], aircraft["without"]) == ("Life without End", ["air-radars/apq-120"])
    with pytest.raises(Refused, match=r"no ship called .Life without End on deck.*must read \[COUNT\]"):
        write_force(ship, "F-4E aboard Life without End on deck")


def test_a_class_may_have_a_marks_words_in_its_name(gulf):
    platform = add("ships", "Alvand without Sea Cat", nation="us")
    assert read_unit("2 Alvand without Sea Cat damaged 1") == {
        "count": 2,
        "platform": platform,
        "damage_taken": 1,
    }


def test_a_listing_of_0_2_0_keeps_a_hull_number_of_several_words(gulf):
    heading = f"Gulf\n{'Key: gulf':34}    Annex: forces\nSide: Iran\n"
    import_text(f'{heading}Alvand "Sahand - Sea Cat" #S 61 Albatros @ 1 E 0 N\nAlvand #73 without Sea Cat\n')
    units = [(unit["name"], unit["hull_number"], unit["without"]) for unit in document(FORCE)["units"]]
    assert units == [("Sahand - Sea Cat", "S 61 Albatros", []), (None, "73", [SEA_CAT])]


@pytest.mark.parametrize(
    ("text", "members", "range_nm"),
    [
        ("1,500 yds 040 from Type 42", {}, 0.75),
        ("course 90,1,500 yards 040 from Type 42,18 kts", {"course_deg": 90, "speed_kts": 18}, 0.75),
        ("040 at 12,000 yd from Type 42", {}, 6),
        ("course 270,500 yds 040 from Type 42", {"course_deg": 270}, 0.25),
        ("1,5 nm 040 from Type 42", {}, 1.5),
        ("course 270,500 kts", {"course_deg": 270, "speed_kts": 500}, None),
        ("12 E 3 N,1,200 kts", {"east_nm": 12, "north_nm": 3, "speed_kts": 1200}, None),
    ],
)
def test_a_comma_in_a_start_parts_phrases_or_thousands(text, members, range_nm):
    assert parse_start(text) == (members, range_nm and Relative(range_nm, 40, "Type 42"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,500 nm 040 from Stark", "thousands or decimals"),
        ("1,500 km 040 from Stark", "thousands or decimals"),
        ("speed 1,200 kts", "gives that already"),
        ("1 E 2 N, 5 nm 040 from Stark", "gives that already"),
    ],
)
def test_a_start_with_two_readings_is_refused(text, cause):
    with pytest.raises(InvalidValue, match=cause):
        parse_start(text)


def conditions():
    return [
        [unit[name] for name in ("weapons", "without", "out_of_action")] for unit in document(FORCE)["units"]
    ]


def test_a_system_that_a_unit_names_is_guarded_merged_and_moved(gulf):
    write_force(
        "Kaman w/4 C-802 in place of Harpoon", "Alvand without SPS-40, SPS-55, out of action: Sea Cat"
    )
    with pytest.raises(InUse, match="forces/gulf"):
        apply(delete=["missiles/c-802"])
    with pytest.raises(InUse, match="forces/gulf"):
        apply(delete=[SPS_40])
    merge_records(SPS_55, SPS_40)
    move_record(SEA_CAT, "asw-weapons")
    assert conditions()[1] == [[], [SPS_40], ["asw-weapons/sea-cat"]]
    assert_compiled()


def test_an_aircrafts_own_weapon_cannot_move_to_the_ships_missiles(gulf):
    write_force("F-4E w/2 Harpoon")
    apply(delete=["missiles/harpoon"])
    with pytest.raises(Refused, match="a ship's missile"):
        move_record(AIR_HARPOON, "missiles")


def test_a_merged_helicopter_stays_left_behind(gulf):
    old, new = (add("aircraft", name, nation="us", kind="helicopter") for name in ("Wasp", "Lynx"))
    add("ships", "Leander", nation="us", mounts=["Aft Pad(1)1 Wasp"])
    write_force("Leander without Wasp")
    merge_records(old, new)
    assert conditions() == [[[], [new], []]]


def test_a_class_may_lose_what_a_unit_lacks(gulf):
    write_force('Alvand "Sahand" without Sea Cat, SPS-40', "Kaman w/4 C-802 in place of Harpoon")
    edit("ships/us-kaman", mounts=[])
    outcome = import_text("Alvand\nNation: us\nWeapons:\nA(R)1 Mk15 Phalanx\n")
    assert conditions() == [[[], [SPS_40], []], [[], [], []]]
    assert any(
        'Sahand changes with its class, from "without Sea Cat, without SPS-40"' in text
        for text in notices(outcome)
    )
    assert_compiled()


def test_a_units_rounds_follow_a_correction_of_her_launcher(gulf):
    write_force("Kaman w/1 Harpoon")
    edit("ships/us-kaman", mounts=["m1: P/S(2)2 Mk141 w/2 C-802"])
    assert conditions() == [[[{"count": 1, "weapon": "missiles/c-802"}], [], []]]


_WORDS = re.findall(
    r"\S+", 'Alvand F-4E "A" 2 , # @ w/ - and at aboard without damaged SPS-40 Harpoon Strike'
)
_PHRASES = st.sampled_from([*_WORDS, "out of action", "out of action:", "in place of", "Sea Cat", "1 E 2 N"])


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["Alvand", "F-4E", "2", ""]), st.lists(_PHRASES, max_size=6))
def test_any_line_is_refused_or_keeps_its_marks_out_of_the_names(gulf, start, phrases):
    line = f"Iran: {start} {' '.join(phrases)}"
    with suppress(Refused):
        outcome = apply([Draft("forces", {"name": "Any", "units": [line]})], policy=Policy(dry_run=True))
        [unit] = json.loads(outcome.effects[0].after)["units"]
        assert unit["name"] in (None, "A")
        assert "without" not in (unit["hull_number"] or "").split()[1:]
