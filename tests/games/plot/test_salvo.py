"""The calculator `salvo`, against cases that are worked by hand."""

import pytest

import rules
from rules.arguments import NamedWeapon
from tests.games.plot.sea import REFERENCES, SYSTEMS, plane, ship

BOAT = ship(points=10)
"""One hit of 20 points sinks her."""
GATLING = "(1)1 gatling"


def salvo(target, rounds=1, escorts=(), weapon="ssm", runs=10, figures=None, **arguments):
    """Return the result for missiles that hit on 75%, unless their `figures` say otherwise."""
    reference = REFERENCES[weapon]
    systems = SYSTEMS | {reference: SYSTEMS[reference] | (figures or {})}
    target, *escorts = (
        rules.Platform(
            "ships" if "mounts" in record else "aircraft", {"key": f"class-{number}", **record}, systems
        )
        for number, record in enumerate([target, *escorts])
    )
    missile = NamedWeapon(reference.partition("/")[0], systems[reference], {})
    arguments |= {"weapon": missile, "rounds": rounds, "runs": runs, "target": target, "escorts": escorts}
    return rules.calculate("salvo", arguments).result


def test_hits_on_an_undefended_ship_are_binomial():
    odds = salvo(BOAT, rounds=2, runs=400)
    # 1.96 × 50 / √400. No hit is 0.25², one 2 × 0.75 × 0.25, and two 0.75².
    assert (odds["runs"], odds["margin_pct"]) == (400, 4.9)
    assert odds["hits_pct"] == pytest.approx([6.25, 37.5, 56.25], abs=odds["margin_pct"])
    assert odds["sunk_pct"] == odds["mission_kill_pct"] == pytest.approx(100 - odds["hits_pct"][0])
    # 1.96 × √(2 × 0.75 × 0.25 / 400)
    assert odds["mean_hits_margin"] == pytest.approx(0.06, abs=0.011)
    assert odds["mean_hits"] == pytest.approx(1.5, abs=odds["mean_hits_margin"])
    assert (odds["too_few_for_sinking"], odds["rounds_for_sinking"]) == (0, 1)


def test_one_gun_has_one_shot():
    odds = salvo(ship("sure", GATLING, points=10), runs=300)
    # The gun misses on 40%, and the missile then hits on 75%. With two shots it would be 12%.
    assert odds["hits_pct"] == pytest.approx([70, 30], abs=odds["margin_pct"])
    # Two sink her on 0.6 × 0.75 + 0.4 × (1 − 0.25²), or 82%, where the gun has one shot between them.
    assert (odds["too_few_for_sinking"], odds["rounds_for_sinking"]) == (1, 2)


def test_a_gun_that_does_not_bear_has_no_shot():
    boat, sure_hit = ship("sure", "S(1)1 gatling", points=10), {"surface_hit_pct": 100}
    port, starboard = (salvo(boat, runs=20, figures=sure_hit, bearing_deg=side) for side in (270, 90))
    assert port["sunk_pct"] == 100
    assert starboard["sunk_pct"] == pytest.approx(40, abs=starboard["margin_pct"])


def test_an_escort_defends_her():
    # Its gun has at least one plain shot at 40% as the missile closes, so at most 60% get through.
    odds = salvo(BOAT, escorts=[ship("sure", "(1)1 gun")], runs=100, figures={"surface_hit_pct": 100})
    assert odds["sunk_pct"] <= 60 + odds["margin_pct"]


def test_a_ship_that_is_dead_in_the_water_is_a_mission_kill():
    # 20 of 22 points is over 90%.
    odds = salvo(ship(points=22), runs=20, figures={"surface_hit_pct": 100})
    assert (odds["hits_pct"], odds["mission_kill_pct"], odds["rounds_for_mission_kill"]) == ([0, 100], 100, 1)


def test_no_salvo_gives_even_odds_against_a_ship_that_it_cannot_hurt():
    odds = salvo(ship(points=100_000), figures={"damage": 0})
    assert (odds["sunk_pct"], odds["rounds_for_sinking"], odds["rounds_for_mission_kill"]) == (0, None, None)


def test_the_seed_alone_decides_the_answer():
    first, again, other = (salvo(BOAT, rounds=3, runs=30, seed=seed) for seed in (7, 7, 8))
    assert first == again
    assert first["hits_pct"] != other["hits_pct"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rounds": 0}, "rounds.* 1"),
        ({"rounds": 49}, "rounds.* 48"),
        ({"runs": 9}, "runs.* 10"),
        ({"runs": 1001}, "runs.* 1,?000"),
        ({"rounds": 48, "runs": 1000}, "runs.* at most 961"),  # 50,000 / (48 + 4)
        ({"bearing_deg": 360}, "bearing_deg.* 359"),
        ({"escorts": [BOAT] * 5}, "escorts.* at most 4"),
        ({"escorts": [plane()]}, "escorts.* must be a ship"),
        ({"target": plane()}, "target.* must be a ship"),
        ({"target": ship(points=None)}, "lacks the damage points"),
        ({"weapon": "bomb"}, "must be a missile"),
        ({"weapon": "blank"}, "lacks the speed"),
        ({"weapon": "arm"}, "the target has none"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_it_cannot_play_is_refused(arguments, message):
    with pytest.raises(rules.RuleError, match=message):
        salvo(**{"target": BOAT} | arguments)


def test_a_salvo_is_played_as_often_as_was_asked():
    assert salvo(BOAT, runs=10)["runs"] == 10
