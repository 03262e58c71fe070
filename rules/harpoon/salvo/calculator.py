"""The salvo calculator."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, pstdev
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypedDict

from rules.arguments import Ask, NamedWeapon, Platform
from rules.basis import Basis
from rules.errors import invalid_argument
from rules.working import Working

if TYPE_CHECKING:
    from rules.harpoon.salvo.trial import Outcome, Trial

MOST_ROUNDS = 48
MOST_ESCORTS = 4
MOST_RUNS = 1000
USUAL_WORK, MOST_WORK = 12_000, 50_000
"""The runs, times the missiles and 4 more, times the ships and their kinds of weapon for air targets."""
_OVERHEAD_ROUNDS = 4
_FEWEST_RUNS = 10
_Z = 1.96
_RUNS_FOR_A_CLOSE_CALL = 32
_RUNS_IN_A_BATCH, _MOST_BATCHES = 8, 20


class SalvoResult(TypedDict):
    mean_hits: Annotated[float, "The missiles that hit the target, on average."]
    mean_hits_margin: Annotated[float, "How far off that may be, 19 times in 20."]
    hits_pct: Annotated[list[float], "The chance of no hit, of one, of two, and so on."]
    mission_kill_pct: Annotated[
        float, "She is sunk, dead in the water, or has lost every weapon for ships and aircraft."
    ]
    sunk_pct: Annotated[float, "She sinks, at once or from her fires and leaks."]
    margin_pct: Annotated[float, "How far off any one of the chances may be, 19 times in 20."]
    rounds_for_mission_kill: Annotated[int | None, "About how many give even odds of that. Null if none did."]
    too_few_for_mission_kill: Annotated[int, "The most that were tried, and gave less than even odds."]
    rounds_for_sinking: Annotated[int | None, "About how many give even odds of sinking her."]
    too_few_for_sinking: Annotated[int, "The most that were tried, and sank her less than half the time."]
    runs: Annotated[int, "How many times it was played."]
    basis: Annotated[Basis, "The weakest basis among the figures and tables used."]
    assumptions: Annotated[list[str], "What it takes for granted, in sentences."]
    missing: Annotated[list[str], "The figures that the catalog lacks. What needs one takes no part."]


def salvo(
    work: Working,
    weapon: Annotated[NamedWeapon, Ask("An antiship missile.")],
    rounds: Annotated[int, Ask("How many arrive together.", None, 1, MOST_ROUNDS)],
    target: Annotated[Platform, Ask("The ship that they are fired at.")],
    escorts: Annotated[tuple[Platform, ...], Ask("Ships that defend her.")] = (),
    bearing_deg: Annotated[int, Ask("Where they come from, clockwise from her bow.", "°", 0, 359)] = 90,
    runs: Annotated[
        int | None,
        Ask("How many times to play it; as many as is quick if left out.", None, _FEWEST_RUNS, MOST_RUNS),
    ] = None,
    seed: Annotated[int, Ask("The same seed gives the same answer.", None, 0, 10**18)] = 1,
) -> SalvoResult:
    """Play a salvo against a ship many times, for the odds of hits, a mission kill and sinking."""
    from rules.harpoon.salvo import trial  # The game's engine is slow to load.

    ships = [target, *escorts]
    if len(escorts) > MOST_ESCORTS:
        raise invalid_argument("escorts", f"takes at most {MOST_ESCORTS} ships.")
    if aircraft := next((ship for ship in ships if ship.collection != "ships"), None):
        raise invalid_argument(
            "target" if aircraft is target else "escorts", f"must be a ship, not {aircraft.document['name']}."
        )
    series = _Series(trial.Trial(work.tables, weapon, ships, bearing_deg), seed)
    usual, most = (
        min(MOST_RUNS, max(_FEWEST_RUNS, budget // series.cost(rounds))) for budget in (USUAL_WORK, MOST_WORK)
    )
    if runs and runs > most:
        raise invalid_argument("runs", f"must be at most {most} for so many missiles and ships.")
    outcomes = list(series.first(runs or usual, rounds))
    for_kill, for_sinking = series.even_odds(rounds)
    hits, count = [outcome.hits for outcome in outcomes], len(outcomes)
    basis = series.trial.damage_basis
    work.step(
        "6.3.3.3",
        series.trial.attack.hit_pct,
        "The chance of each {} that arrives",
        series.trial.weapon.name,
        basis=series.trial.attack.support.basis,
    )
    work.step("2.3.3", count, "Runs of the plot's own turns, from seed {}", seed)
    spread = Counter(hits)
    return {
        "mean_hits": work.step(
            "6.3.3.3",
            round(fmean(hits), 2),
            "Hits in all, {}, over the runs",
            sum(hits),
            basis=series.trial.basis,
        ),
        "mean_hits_margin": round(_Z * pstdev(hits) / math.sqrt(count), 2),
        "hits_pct": [_pct(spread[number], count) for number in range(rounds + 1)],
        "mission_kill_pct": work.step(
            "7.1.2",
            _pct(sum(map(_is_mission_kill, outcomes)), count),
            "Mission kills, in percent of the runs",
            basis=basis,
        ),
        "sunk_pct": work.step(
            "7.2.2.1",
            _pct(sum(map(_is_sunk, outcomes)), count),
            "Sinkings, in percent of the runs",
            basis=basis,
        ),
        "margin_pct": round(_Z * 50 / math.sqrt(count), 1),
        "rounds_for_mission_kill": for_kill.enough,
        "too_few_for_mission_kill": for_kill.too_few,
        "rounds_for_sinking": for_sinking.enough,
        "too_few_for_sinking": for_sinking.too_few,
        "runs": count,
        "basis": basis,
        "assumptions": series.trial.assumptions,
        "missing": series.trial.missing,
    }


def _pct(count: int, runs: int) -> float:
    return round(100 * count / runs, 1)


def _is_mission_kill(outcome: "Outcome") -> bool:
    return outcome.is_mission_kill


def _is_sunk(outcome: "Outcome") -> bool:
    return outcome.is_sunk


class _Bounds(NamedTuple):
    too_few: int
    enough: int | None


@dataclass
class _Series:
    """The runs of a trial for each size of salvo. None is played twice."""

    trial: "Trial"
    seed: int
    played: dict[int, list["Outcome"]] = field(default_factory=dict)
    work_done: int = 0

    def cost(self, rounds: int) -> int:
        return (rounds + _OVERHEAD_ROUNDS) * self.trial.size

    def first(self, runs: int, rounds: int) -> Sequence["Outcome"]:
        """Return the outcomes of at least so many runs of a salvo."""
        outcomes = self.played.setdefault(rounds, [])
        for number in range(len(outcomes), runs):
            outcomes.append(self.trial.run(rounds, f"{self.seed}/{number}"))
            self.work_done += self.cost(rounds)
        return outcomes

    def even_odds(self, start: int) -> tuple[_Bounds, _Bounds]:
        """Return how many missiles give even odds of a mission kill, and of sinking, with the usual work."""
        limit = self.work_done + USUAL_WORK
        for_kill = self._search(_is_mission_kill, 0, start, limit - USUAL_WORK // 2)
        return for_kill, self._search(_is_sunk, for_kill.too_few, max(start, for_kill.too_few + 1), limit)

    def _search(
        self, succeeds: Callable[["Outcome"], bool], too_few: int, rounds: int, limit: int
    ) -> _Bounds:
        """Double the salvo until it succeeds in half its runs, and then halve the gap, while work is left."""
        enough = None
        while too_few + 1 < (enough or MOST_ROUNDS + 1) and (self.work_done < limit or rounds in self.played):
            is_likely = self._is_likely(succeeds, rounds, limit)
            if is_likely is None:
                break
            if is_likely:
                enough = rounds
            else:
                too_few = rounds
            rounds = (too_few + enough) // 2 if enough else min(2 * rounds, MOST_ROUNDS)
        return _Bounds(too_few, enough)

    def _is_likely(self, succeeds: Callable[["Outcome"], bool], rounds: int, limit: int) -> bool | None:
        """Return True if half the runs succeed, or None if they got costly before that could be told."""
        share = self.work_done + (limit - self.work_done) // 3
        for batch in range(1, _MOST_BATCHES + 1):
            outcomes = self.first(batch * _RUNS_IN_A_BATCH, rounds)
            lead = 2 * sum(map(succeeds, outcomes)) - len(outcomes)
            if abs(lead) > 2.5 * math.sqrt(len(outcomes)):
                break
            if self.work_done > (share if len(outcomes) >= _RUNS_FOR_A_CLOSE_CALL else limit):
                return lead >= 0 if len(outcomes) >= _RUNS_FOR_A_CLOSE_CALL else None
        return lead >= 0
