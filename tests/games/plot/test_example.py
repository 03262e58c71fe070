"""The extended example of 2.4, with the book's dice.

Our copy has lost the end of turn 0920.0 and the start of the next. The ranges that it gives after that gap
fit only if each turn is 30 seconds later than its heading says, so the times here are those.
"""

import orjson
import pytest

import rules
from annexes.reading import Reader
from games.starting import start_game
from rules.harpoon.game.scenario import Scenario
from tests.annexes.maintaining import edit
from tests.games.plot.sea import Sea

US, LIBYA = "United States", "Libya"
KINKAID, FIRST_OSA, SECOND_OSA = "A1", "B1", "B2"
OSAS = (FIRST_OSA, SECOND_OSA)
SPARROW, GUN, STYX = "RIM-7M", "Mk45", "SS-N-2B"
NO_ESM = {"with ESM": 100}
"""The book never rolls for Kinkaid's ESM, which reaches 24 nm."""


@pytest.fixture
def sea(fleet):
    # The gun's range is our estimate. The example has it kill a Styx at 8.6 nm, and not reach one at 11.
    edit("guns/mk45-127mm-54", air_range_nm=9)
    game = start_game(Reader(), "gulf-of-sidra", None, 1, plot=True)
    sea = Sea(Scenario(orjson.loads(game.documents), game.force, game.seed))
    # She is 26 nm off on 007, the bearing from which the range first falls to 22 nm in turn 0919.5.
    sea.act("place", KINKAID, east_nm=3.169, north_nm=25.806)
    sea.set(KINKAID, course_deg=270, speed_kts=15)
    sea.act("mode", KINKAID, director="SPG-60", mode="transition")
    for osa in OSAS:
        sea.act("place", osa, east_nm=0, north_nm=0)
        sea.set(osa, course_deg=45, speed_kts=36)
    return sea


def styx_ranges(sea):
    return sorted(sea.range_nm(missile.id, KINKAID) for osa in OSAS for missile in sea.in_flight(osa))


def harpoon_ranges(sea):
    return sorted(sea.range_nm(missile.id, missile.target) for missile in sea.in_flight(KINKAID))


def about(*ranges_nm):
    """Allow for the book's measuring by ruler."""
    return pytest.approx(list(ranges_nm), abs=0.25)


def launch_a_styx_each(sea):
    sea.fire(FIRST_OSA, STYX, KINKAID, group=[SECOND_OSA])


def launch_a_harpoon_at_each(sea):
    for osa in OSAS:
        sea.fire(KINKAID, "Harpoon", osa)


def close_to_radar_range(sea):
    """Play from 0910 to the end of 0919.5. Kinkaid finds one boat, and each boat reacts with a Styx."""
    dice = {"find B1 with SPS-55": [80], "find B2 with SPS-55": [81], "with Square Tie": [70]}
    sea.run(dice=NO_ESM | dice, turn="intermediate", pause=True)
    assert (sea.state.time, LIBYA in sea.state.plot.reacting) == ("0919.5", True)
    assert (sea.chances("with SPS-55"), sea.chances("with Square Tie")) == ([80, 80], [70])
    # They have run 6 nm on 045 and 2.5 on 270, which leaves her 3.57 west and 21.56 north of them.
    assert sea.contact(FIRST_OSA, US)["range_nm"] == sea.contact(KINKAID, LIBYA)["range_nm"] == 21.86
    assert (sea.contact(FIRST_OSA, US)["name"], sea.contact(SECOND_OSA, US)) == (None, None)
    assert "only 1 ×" in sea.refusal(FIRST_OSA, STYX, KINKAID, 2)
    launch_a_styx_each(sea)
    sea.run(pause=True)
    assert [sea.range_nm(f"{osa}-1", osa) for osa in OSAS] == pytest.approx([4.3 / 2] * 2, abs=0.01)
    assert sea.contact("B1-1", US) is None


def answer_with_harpoons(sea):
    """Play 0920.0. Kinkaid finds the other boat and four missiles, and reacts."""
    sea.act("mode", KINKAID, director="SPG-60", mode="air")
    sea.order(FIRST_OSA, course_deg=340, group=[SECOND_OSA])
    assert sea.shot(FIRST_OSA, STYX, KINKAID)["can_fire"] == 2
    launch_a_styx_each(sea)
    sea.run(dice=NO_ESM | {"find B2 with SPS-55": [4]}, pause=True)
    assert (sea.state.time, sea.sheet(FIRST_OSA).course_deg) == ("0920.0", 340)
    # 21.86 less a move and a half of 4.3, and 21.54 less one move. Only the SPS-55 reaches that far.
    assert styx_ranges(sea) == about(15.4, 15.4, 17.2, 17.2)
    assert sea.chances(r"find B\d-") == sea.chances(r"find B\d-\d with SPS-55") == [80] * 4
    assert sea.shot(KINKAID, "Harpoon", SECOND_OSA)["can_fire"] == 2
    launch_a_harpoon_at_each(sea)
    sea.run(pause=True)
    assert harpoon_ranges(sea) == about(*[21.54 - 4.75 / 2] * 2)


def open_with_sea_sparrow(sea):
    """Play 0920.5, most of which is in the gap."""
    launch_a_styx_each(sea)
    launch_a_harpoon_at_each(sea)
    sea.fire(KINKAID, SPARROW, "B1-1", 2, when_able=True)
    sea.run(dice=NO_ESM | {SPARROW: [90, 12]})
    assert sea.chances(SPARROW) == [40, 40]
    assert styx_ranges(sea) == about(11.1, 12.9, 12.9, 16.9, 16.9)
    assert all(sea.contact(missile.id, US) for osa in OSAS for missile in sea.in_flight(osa))


def open_with_guns(sea):
    """Play 0921.0, the book's 0920.5."""
    launch_a_styx_each(sea)
    sea.fire(KINKAID, GUN, "B1-2", 2, when_able=True)
    sea.run(dice=NO_ESM | {GUN: [57, 23], r"find B\d-4 with SPS-55": [25, 11]})
    assert styx_ranges(sea) == about(6.8, 8.6, 12.6, 12.6, 16.6, 16.6)
    assert harpoon_ranges(sea) == about(9.2, 9.2, 11.5, 11.5)
    assert "no rounds" in sea.refusal(FIRST_OSA, STYX, KINKAID)


def kill_the_nearest_two(sea):
    """Play 0921.5, the book's 0921.0."""
    sea.order(FIRST_OSA, course_deg=315, group=[SECOND_OSA])
    sea.fire(KINKAID, SPARROW, "B2-1")
    sea.fire(KINKAID, GUN, "B2-2", when_able=True)
    sea.run(dice=NO_ESM | {SPARROW: [20], GUN: [10]})
    assert styx_ranges(sea) == about(8.3, 8.3, 12.3, 12.3)
    assert harpoon_ranges(sea) == about(4.2, 4.2, 6.5, 6.5)
    assert "Out of range: it reaches 1.6 nm" in sea.refusal(FIRST_OSA, "AK-230", "A1-1")


def sink_the_first_osa(sea):
    """Play 0922.0, the book's 0921.5. It says that one Sea Sparrow hits, but gives no rolls for them."""
    sea.fire(KINKAID, SPARROW, "B1-3", 2, when_able=True)
    sea.fire(KINKAID, GUN, "B2-3", 2, when_able=True)
    sea.fire(FIRST_OSA, "AK-230", "A1-1", 2, when_able=True)
    sea.fire(SECOND_OSA, "AK-230", "A1-2", 2, when_able=True)
    dice = {
        SPARROW: [40, 41],
        GUN: [82, 70],
        "B1's AK-230": [61, 15],
        "B2's AK-230": [67, 4],
        "Harpoon": [44],
    }
    sea.run(dice=NO_ESM | dice)
    assert (sea.chances("AK-230"), sea.chances("Harpoon at B1")) == ([5] * 4, [75])
    assert [sea.sheet(osa).fate for osa in OSAS] == ["sunk", "afloat"]
    assert (sea.sheet(FIRST_OSA).damage_points, "46 points" in sea.log) == (10, True)
    assert styx_ranges(sea) == about(4, 8, 8)
    assert sea.range_nm("A1-4", SECOND_OSA) == pytest.approx(1.5, abs=0.3)
    assert rules.calculate("sinking", {"roll": 7}).result == {"tactical_turns": 70, "minutes": 35}


def stop_the_last_missiles(sea):
    """Play 0922.5, the book's 0922.0."""
    sea.fire(SECOND_OSA, "AK-230", "A1-4", 2, when_able=True)
    sea.fire(KINKAID, "Phalanx", "B2-3", when_able=True)
    sea.fire(KINKAID, GUN, "B1-4", 2, when_able=True)
    sea.fire(KINKAID, SPARROW, "B2-4", 2, when_able=True)
    sea.run(dice=NO_ESM | {"AK-230": [75, 2], "Phalanx": [79], GUN: [1, 85], SPARROW: [35, 32]})
    assert "Harpoon A1-3 has lost its target" in sea.log
    assert styx_ranges(sea) == harpoon_ranges(sea) == []
    assert [sea.sheet(ship).damage_taken for ship in (KINKAID, SECOND_OSA)] == [0, 0]


def test_the_ambush_in_the_gulf_of_sidra(sea):
    close_to_radar_range(sea)
    answer_with_harpoons(sea)
    open_with_sea_sparrow(sea)
    open_with_guns(sea)
    kill_the_nearest_two(sea)
    sink_the_first_osa(sea)
    stop_the_last_missiles(sea)
    # Her port launcher is empty, so she must turn for the salvo that ends the story.
    assert "No mount bears" in sea.refusal(KINKAID, "Harpoon", SECOND_OSA, 4)
