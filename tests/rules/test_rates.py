"""What a ship fires in a turn (2.4, 6.1), however her mounts are divided among weapon lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from tests.rules.records import FLOGGER, FOXTROT, OSA, SPRUANCE, SYSTEMS, derivation, derived, mounts

# RIM-7M and Styx have a rate of fire of 2.
RELATED = SYSTEMS | {
    "asw-weapons/asroc": SYSTEMS["asw-weapons/asroc"] | {"salvo": 1},
    "missiles/rim-7m": SYSTEMS["missiles/rim-7m"] | {"role": "SAM/SSM", "surface_hit_pct": 30, "damage": 8},
    "directors/mk91": {"name": "Mk91", "mode": "A"},
}


def armed(*lines):
    return SPRUANCE | {"mounts": mounts(*lines)}


def rates(*lines, related=RELATED):
    weapons = derived("ships", armed(*lines), related=related)["weapons"]
    return {weapon["name"]: weapon["rounds_per_turn"] for weapon in weapons}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["(1)4 Canister w/1 styx"], 2),
        (["P(1)2 Canister w/1 styx", "S(1)2 Canister w/1 styx"], 2),
        (["(1)1 Canister w/1 styx"], 1),
        (["(3)2 Box w/3 styx"], 2),
        (["(4)2 Box w/4 styx"], 4),
        (["(1)1 Mk13 w/40 styx"], 1),
        (["F/A(2)2 Mk26 w/34 styx"], 4),
        (["F(2)1 Mk26 w/8 styx", "A(2)1 Mk26 w/44 styx"], 4),
        (["(1)3 Rail w/2 styx"], 3),
        (["(1)3 Rail w/1 styx, 1 asroc"], 3),
        (["(2)1 Mk26 w/8 styx", "(1)4 Canister w/1 styx"], 4),
        (["(61)2 VLS w/61 styx 8/turn"], 16),
        (["(1)4 Canister w/1 styx 1/turn"], 4),
        (["(1)2 Rail w/3 styx 8/turn"], 6),
        (["4 Canister w/1 styx"], None),
    ],
)
def test_missiles(lines, expected):
    assert rates(*lines)["SS-N-2B"] == expected


def test_an_asw_weapon_fires_its_salvo_from_each_mount_and_a_torpedo_tube_once():
    lines = "F/A(8)2 Mk16 w/24 asroc", "P/S(3)2 TT w/6 mk46", "F(1)1 mk45"
    assert rates(*lines) == {"ASROC": 2, "Mk46": 6, "Mk45": None}
    assert rates(*lines, related=SYSTEMS)["ASROC"] == 16


@pytest.mark.parametrize(
    "typed",
    [
        "(61)2 VLS w/48 SM-2 8/turn //4 SPG",
        "(61)2 VLS w/48 SM-2, 8 / Turn //4 SPG",
        "(61)2 VLS w/48 SM-2 //4 SPG 8/turn",
    ],
)
def test_a_line_states_its_rate(typed):
    assert rules.write_weapon_line(rules.parse_weapon_line(typed)) == "(61)2 VLS w/48 SM-2 8/turn //4 SPG"
    assert rules.parse_weapon_line(typed).rate_of_fire == 8


@pytest.mark.parametrize(
    ("typed", "message"),
    [("(8)1 VLS w/8 SM-2 0/turn", "from 1 to 200"), ("(8)1 VLS 2/turn w/8 SM-2 4/turn", "one rate")],
)
def test_a_bad_rate_is_refused(typed, message):
    with pytest.raises(rules.WeaponLineError, match=message):
        rules.parse_weapon_line(typed)


def test_a_rate_on_a_gun_is_warned_of():
    ship = SPRUANCE | {
        "mounts": [mount | {"line": "F(1)1 Mk45 4/turn"} for mount in mounts("F(1)1 mk45 4/turn")]
    }
    assert ("mounts", "The line F(1)1 Mk45 4/turn has no rounds, so its rate is not used.") in derivation(
        "ships", ship
    ).warnings


@st.composite
def joined_and_split(draw):
    """Draw a ship's weapon lines, and the same mounts dealt out over more lines that share the directors."""
    joined, first, rest, directors = [], [], [], 0
    for _ in range(draw(st.integers(1, 4))):
        tubes, shares = draw(st.integers(1, 8)), draw(st.lists(st.integers(1, 3), min_size=2, max_size=3))
        loads = draw(
            st.lists(st.sampled_from(["styx", "rim-7m", "harpoon", "asroc", "mk46"]), unique=True, max_size=3)
        )
        fit = (
            "Launcher w/" + ", ".join(f"{draw(st.integers(1, 9))} {load}" for load in loads)
            if loads
            else "mk45"
        )
        fit += draw(st.sampled_from(["", "", " 3/turn"])) if loads else ""
        if draw(st.booleans()):
            tubes = draw(st.integers(1, 4))
            fit = f"Canister w/{tubes} styx"
        director = draw(st.sampled_from([None, "mk91", "spg-60", "square-tie"]))
        directors += bool(director)
        own, shared = (f" //1 {director}", f" //=D{directors}") if director else ("", "")
        joined.append(f"({tubes}){sum(shares)} {fit}{own}")
        first.append(f"({tubes}){shares[0]} {fit}{own}")
        rest += [f"({tubes}){share} {fit}{shared}" for share in shares[1:]]
    return joined, first + draw(st.permutations(rest))


@given(joined_and_split(), st.sampled_from([OSA, FOXTROT, FLOGGER]))
def test_splitting_or_joining_lines_changes_no_rate_or_chance(lines, enemy):
    def figures(ship):
        pair = {
            "first": rules.Platform("ships", ship, RELATED),
            "second": rules.Platform("aircraft" if enemy is FLOGGER else "ships", enemy, RELATED),
        }
        weapons = [weapon | {"mounts": None} for weapon in derived("ships", ship, related=RELATED)["weapons"]]
        return weapons, rules.calculate("matchup", pair).result["first"]

    assert figures(armed(*lines[0])) == figures(armed(*lines[1]))
