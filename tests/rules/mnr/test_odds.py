"""The counted odds, against a plain walk through every throw."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from rules.mnr.dice import hits_and_damage, winning_margins
from tests.rules.records import result

D6 = range(1, 7)


def throws(modifiers):
    return product(*([face + modifier for face in D6] for modifier in modifiers))


def read_as_the_notes_say(attack, defense):
    if len(attack) != len(defense):
        return [margin for margin in [max(attack) - max(defense)] if margin > 0]
    attack, defense = list(attack), list(defense)
    for die in list(attack):
        if die in defense:
            attack.remove(die)
            defense.remove(die)
    margins = []
    while attack:
        ours, theirs = max(attack), max(defense)
        attack.remove(ours)
        defense.remove(theirs)
        margins += [ours - theirs] if ours > theirs else []
    return margins


def brute_force(attack, defense):
    ours, theirs = (Counter(tuple(sorted(throw)) for throw in throws(side)) for side in (attack, defense))
    tally = Counter()
    for (throw, ways), (other, other_ways) in product(ours.items(), theirs.items()):
        margins = read_as_the_notes_say(throw, other)
        tally[len(margins), sum(margins)] += ways * other_ways
    return {outcome: Fraction(ways, 6 ** (len(attack) + len(defense))) for outcome, ways in tally.items()}


def summary(odds):
    return {
        "hit_chance": sum(chance for (hits, _), chance in odds.items() if hits),
        "expected_damage": sum(chance * damage for (_, damage), chance in odds.items()),
        "kill_chance": sum(chance * (1 - Fraction(30, 36) ** hits) for (hits, _), chance in odds.items()),
    }


def assert_near(found, expected):
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=0.0000501)


@pytest.mark.parametrize(
    ("arguments", "attack", "defense"),
    [
        ({"dice": 1}, [0], [0]),
        ({"dice": 2}, [0, 0], [0, 0]),
        ({"dice": 3}, [0] * 3, [0] * 3),
        ({"dice": 4}, [0] * 4, [0] * 4),
        ({"dice": 4, "guns_in_close": True}, [0] * 5, [0] * 5),
        ({"dice": 3, "stealth": True}, [-1] * 3, [0] * 3),
        ({"dice": 2, "stealth": True, "guns_in_close": True}, [-1, -1, 0], [0] * 3),
        ({"dice": 3, "attacker_damage": 2, "target_damage": 1}, [-2] * 3, [-1] * 3),
        ({"dice": 2, "target_damage": 9}, [0, 0], [-9, -9]),
        ({"dice": 2, "attacker_damage": 5}, [-5, -5], [0, 0]),
        (
            {"dice": 3, "stealth": True, "guns_in_close": True, "attacker_damage": 1, "target_damage": 3},
            [-2, -2, -2, -1],
            [-3] * 4,
        ),
        ({"dice": 2, "extra_defense_die": True}, [0, 0], [0] * 3),
        ({"bearing_only": True}, [0], [0, 0]),
        ({"dice": 4, "bearing_only": True, "extra_defense_die": True, "target_damage": 2}, [0], [-2] * 3),
    ],
)
def test_an_attack(arguments, attack, defense):
    odds = brute_force(attack, defense)
    assert {outcome: chance for outcome, chance in hits_and_damage(attack, defense).items() if chance} == odds
    found = result("mnr-attack", **arguments)
    assert_near(found, summary(odds))
    for place, name in enumerate(["hits_chance", "damage_chance"]):
        last = max(outcome[place] for outcome in odds)
        expected = [
            sum(odds[outcome] for outcome in odds if outcome[place] == value) for value in range(last + 1)
        ]
        assert found[name] == pytest.approx(expected, abs=0.0000501)


def test_one_throw_is_read_as_the_notes_say():
    for attack, defense in product(throws([0, 0, -1]), combinations_with_replacement(D6, 3)):
        assert winning_margins(attack, defense) == read_as_the_notes_say(attack, defense)


def test_a_bearing_only_launch_by_hand():
    # The die beats both of two in 1 + 4 + 9 + 16 + 25 of 216 throws.
    assert result("mnr-attack", bearing_only=True)["hit_chance"] == round(55 / 216, 4)


def test_damage_by_one_die_for_each_hit():
    totals = Counter()
    for (hits, _), chance in brute_force([0, 0], [0, 0]).items():
        for dice in product(D6, repeat=hits):
            totals[sum(dice)] += chance / 6**hits
    found = result("mnr-attack", dice=2, damage_rule="1d6")["damage_chance"]
    assert found == pytest.approx([totals[points] for points in range(13)], abs=0.0000501)


def margins_of_the_highest(first, second):
    margins = Counter(max(throw) - max(other) for throw, other in product(throws(first), throws(second)))
    return {margin: Fraction(ways, margins.total()) for margin, ways in margins.items()}


@pytest.mark.parametrize("escort_damage", [[0], [0, 0], [2, 0, 0], [6, 7]])
def test_a_submarine_against_a_screen(escort_damage):
    escorts = len(escort_damage)
    margins = margins_of_the_highest([-points for points in escort_damage], [0] * escorts)
    through = sum(chance for margin, chance in margins.items() if margin < 0)
    survives = {margin: Fraction(30, 36) ** margin for margin in margins if margin > 0}
    expected = {
        "submarine_sunk_chance": sum(margins[margin] * (1 - odds) for margin, odds in survives.items()),
        "driven_off_chance": sum(margins[margin] * odds for margin, odds in survives.items()),
        "tie_chance": margins.get(0, 0),
        "attack_chance": through,
        **{name: through * value for name, value in summary(brute_force([0] * 4, [-1] * 4)).items()},
    }
    damaged = [points for points in escort_damage if points]
    assert_near(result("mnr-asw", escorts=escorts, escort_damage=damaged, target_damage=1), expected)


def test_a_submarine_with_no_screen_just_attacks():
    assert_near(result("mnr-asw", escorts=0), {"attack_chance": 1, **summary(brute_force([0] * 4, [0] * 4))})


@pytest.mark.parametrize(("dice", "enemy"), [(1, 1), (3, 2), (1, 3)])
def test_air_to_air(dice, enemy):
    margins = margins_of_the_highest([0] * dice, [0] * enemy)
    found = result("mnr-air-to-air", dice=dice, enemy_dice=enemy)
    lost = range(1, 6)
    expected = {
        "win_chance": sum(margins[n] for n in lost),
        "tie_chance": margins[0],
        "loss_chance": sum(margins[-n] for n in lost),
        "expected_kills": sum(n * margins[n] for n in lost),
        "expected_losses": sum(n * margins[-n] for n in lost),
    }
    assert_near(found, expected)
    assert found["kills_chance"][1:] == pytest.approx([margins[n] for n in lost], abs=0.0000501)
    assert found["losses_chance"][1:] == pytest.approx([margins[-n] for n in lost], abs=0.0000501)


def test_repair():
    assert result("mnr-repair", damage=3)["retained_chance"] == [0.6667, 0.1667, 0.1667]
    # Nine points leave 8, 7, 6, 5, 4 or 3.
    found = result("mnr-repair", damage=9, damage_points=6, roll=3)
    assert_near(found, {"repaired_chance": 0, "expected_retained": 5.5, "sink_chance": 0.5})
    assert (found["retained_damage"], found["sunk"]) == (6, True)
    assert result("mnr-repair", damage=9, damage_points=6, roll=4)["sunk"] is False


@pytest.mark.parametrize(("damage", "rolls"), [(0, 6), (1, 6), (2, 5), (6, 1), (7, 0)])
def test_morale(damage, rolls):
    assert result("mnr-morale", retained_damage=damage)["stay_chance"] == round(rolls / 6, 4)
    stays = [result("mnr-morale", retained_damage=damage, roll=roll)["stays"] for roll in D6]
    assert stays == [False] * (6 - rolls) + [True] * rolls
