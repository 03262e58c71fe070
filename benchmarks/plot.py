"""Seconds for a turn of the plot and for a salvo, beside printing a pack: `python -m benchmarks.plot`."""

import json
import os
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import django

import pdf
from rules.harpoon.game import actions, engine
from rules.harpoon.game.plot.geometry import moved
from rules.harpoon.game.plot.starting import add_plot
from rules.harpoon.game.plot.state import Projectile
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.starting import starting_state
from rules.harpoon.game.state import GameState
from rules.records import Record

FORCE = "forces/norwegian-sea"
MISSILES = 60
TURN = actions.Advance(action="advance")


def median_seconds(work: Callable[[], object], rounds: int = 5) -> float:
    """Return the median time of some work, after doing it once to fill the caches."""
    work()
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def under_attack(scenario: Scenario) -> GameState:
    """Return the game with every ship defending herself, and missiles 10 to 70 nm from the first side's."""
    state = starting_state(scenario)
    add_plot(scenario, state, has_referee=True)
    plot, (defense, attack) = state.on_plot, scenario.sides.values()
    for piece in plot.pieces.values():
        piece.defense = "missiles"
    for number in range(MISSILES):
        target, shooter = defense.ships[number % len(defense.ships)].number, attack.ships[0].number
        place = moved(plot.pieces[target].place or (0, 0), 30, 10 + number)
        missile = Projectile(
            f"{shooter}-{1000 + number}",
            shooter,
            "missiles/ss-n-2b",
            "missile",
            target,
            place,
            210,
            516,
            200,
            -1,
            "low",
        )
        plot.projectiles[missile.id] = missile
    return engine.play(scenario, state, None, TURN).state


def copy_of(unit: Record, number: int) -> Record:
    """Return a force's line with names of its own, and 3 nm further east for each number."""
    names = {field: unit[field] and f"{unit[field]} {number}" for field in ("name", "aboard")}
    return unit | names | {"east_nm": None if unit["east_nm"] is None else unit["east_nm"] + 3 * number}


def main() -> None:
    """Print the seconds of each piece of work, as JSON."""
    from annexes.reading import PrintRequest, Reader
    from games.starting import documents_for
    from rules.references import Reference

    reader = Reader()
    documents = documents_for(reader, Reference(FORCE))
    force = documents[FORCE]
    copies = [copy_of(unit, number) for number in range(10) for unit in force["units"]]
    seconds = {
        "pack": median_seconds(lambda: pdf.pack(reader.build_print_job(PrintRequest()), Reference(FORCE)))
    }
    for name, units in {"turn": force["units"], "crowded_turn": copies}.items():
        scenario = Scenario(documents | {FORCE: force | {"units": units}}, FORCE, "1")
        seconds[name] = median_seconds(partial(engine.play, scenario, under_attack(scenario), None, TURN))
    salvo = {"weapon": "missiles/harpoon", "rounds": 8, "target": "su-sovremenny", "runs": 1000}
    seconds["salvo"] = median_seconds(lambda: reader.calculate("salvo", salvo), 1)
    print(json.dumps(seconds))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    main()
