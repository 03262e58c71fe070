"""Random actions, chosen from what a seat's view offers, and what must hold of any state."""

from typing import get_args

from rules.harpoon.game.targets import TargetKind

_KINDS = get_args(TargetKind)


def random_action(random, view, weapons):
    """Return a side's name or None, and an action. Many are legal, and the rest must be refused cleanly."""
    if view["hours_after"] is not None:
        return None, {"action": "repair", "hours": random.choice([1, 12, 24, 48])}
    if random.random() < 0.15:
        turn = random.choices(["tactical", "intermediate"], [9, 1])[0]
        return None, {"action": "advance", "turn": turn, "count": random.choice([1, 1, 3])}
    is_ship = random.random() < 0.7
    units = [unit for unit in view["units"] if bool(unit["ship"]) == is_ship] or view["units"]
    unit = random.choice([unit for unit in units if not unit["sunk"] or random.random() < 0.1] or units)
    if unit["sunk"] or random.random() < 0.12:
        return None, {
            "action": "set",
            "unit": unit["id"],
            "figures": _figures(random, unit),
            "reason": "Test",
        }
    choices = [*_any_units(random, unit), *(_ships if unit["ship"] else _aircraft)(random, unit, weapons)]
    return random.choice([None, unit["side"]]), {"unit": unit["id"], **random.choice(choices)}


def _figures(random, unit):
    figures = {}
    for figure in random.sample(unit["figures"], min(2, len(unit["figures"]))):
        figures[figure["name"]] = random.choice(figure["choices"] or [0, 1, 3, 40, 150])
    revival = {"damage_taken": 0, "fate": "afloat"} if unit["ship"] else {"status": "airborne"}
    return revival if unit["sunk"] and random.random() < 0.8 else figures


def _any_units(random, unit):
    level = {"depth" if unit["ship"] else "altitude": random.choice(unit["levels"])}
    yield {
        "action": "order",
        **random.choice([level, {"course_deg": random.randrange(361)}, {"speed_kts": 12}]),
    }
    yield {"action": "note", "text": "{0} <b>"}
    for weapon in random.sample(unit["weapons"], min(3, len(unit["weapons"]))):
        options = [{}, {"against": random.choice(_KINDS)}, {"reaction": True}]
        options += [{"mount": mount["id"]} for mount in weapon["mounts"][-1:]]
        rounds = random.randint(1, weapon["can_fire"] + 1)
        yield {"action": "fire", "weapon": weapon["weapon"], "rounds": rounds, **random.choice(options)}
    for weapon in unit["weapons"][-1:]:
        yield {"action": "attack", "weapon": weapon["weapon"], "against": random.choice(_KINDS)}


def _ships(random, unit, weapons):
    ship = unit["ship"]
    points = random.randint(0, 1 + (ship["points_left"] or 0) // 3)
    yield {"action": "hit", "points": points, "warhead": random.choice(["missile", "torpedo"]), "rolls": [6]}
    yield {"action": "hit", "points": 5, "airburst": True, "rolls": [random.choice([None, 2, 13])]}
    yield {"action": "hit", "weapon": random.choice(weapons)["weapon"], "also": [{"points": 1, "count": 2}]}
    for director in ship["directors"][:1]:
        yield {
            "action": "mode",
            "director": director["id"],
            "mode": random.choice(["air", "surface", "transition"]),
        }
    yield from ({"action": "flood", "mount": mount["id"]} for mount in ship["mounts"] if mount["can_flood"])


def _aircraft(random, unit, weapons):
    aircraft, flight = unit["aircraft"], random.random() < 0.3
    yield {"action": "ready", "load": random.choice([None, *aircraft["loads"]]), "flight": flight}
    yield from [{"action": "launch", "flight": flight}] * 2
    yield {"action": "land", "base": random.choice([None, *aircraft["bases"]]), "flight": flight}
    yield {"action": random.choice(["hold", "hit"])}


def assert_possible(view):
    """Assert that nothing in the referee's view could not be so."""
    sunk = {unit["id"] for unit in view["units"] if unit["sunk"]}
    for unit in view["units"]:
        assert unit["damage_taken"] >= 0
        assert all(count >= 0 for count in unit["rounds"].values())
        assert unit["level"] in unit["levels"]
        assert unit["max_speed_kts"] is None or (unit["speed_kts"] or 0) <= unit["max_speed_kts"]
        for weapon in unit["weapons"]:
            assert (
                0
                <= weapon["can_fire"]
                <= (weapon["can_fire"] if weapon["rounds"] is None else weapon["rounds"])
            )
            assert bool(weapon["can_fire"]) != bool(weapon["why_not"])
            assert not (unit["sunk"] and weapon["can_fire"])
        if ship := unit["ship"]:
            assert unit["sunk"] or ship["points_left"] != 0
            assert all(
                mount["tubes"] is None or mount["tubes"] > 0 or mount["loss"] for mount in ship["mounts"]
            )
            assert len({hit["number"] for hit in unit["critical_hits"]}) == len(unit["critical_hits"])
        else:
            aircraft = unit["aircraft"]
            assert aircraft["status"] != "aboard" or (aircraft["base"] and aircraft["base"] not in sunk)
            assert aircraft["status"] == "airborne" or not aircraft["landing_on"]
