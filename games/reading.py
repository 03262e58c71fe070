"""What a seat reads of its game. Each function starts from the seat, and so from what its team knows."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, NamedTuple, TypedDict

import orjson
from django.db.models import Q, QuerySet

from annexes.operations import startup
from annexes.problems import NotFound
from annexes.store.transactions import snapshot
from games.models import Action, Entry, Game, Seat
from rules.harpoon.game.chances import chances_of
from rules.harpoon.game.engine import load_state
from rules.harpoon.game.errors import IllegalAction, NotAllowed
from rules.harpoon.game.events import Frame, LogEntry
from rules.harpoon.game.move import find_unit
from rules.harpoon.game.naming import hitting_weapons
from rules.harpoon.game.plot.options import shots_at
from rules.harpoon.game.plot.replay import ReplayUnit, replay_units
from rules.harpoon.game.plot.shapes import ShotOption
from rules.harpoon.game.plot.state import Arrival
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState
from rules.harpoon.game.targets import TargetKind
from rules.harpoon.game.view_shapes import TableView, WeaponChance
from rules.harpoon.game.views import table_view

LOG_IN_A_VIEW = 200
MOST_FRAMES = 1500
_GONE = "This game has been deleted."


class LastAction(TypedDict):
    number: int
    text: Annotated[str, "The first line that it put in the log."]


class GameView(TableView):
    key: str
    log: Annotated[list[LogEntry], "The latest entries, oldest first. `log/` has them all."]
    log_length: int
    last_action: Annotated[LastAction | None, "What an undo would take back. Null for a side."]


class HittingWeapon(TypedDict):
    weapon: Annotated[str, "Its reference."]
    name: Annotated[str, "No other has this name."]


class Replay(TypedDict):
    scenario: str
    units: list[ReplayUnit]
    frames: Annotated[list[Frame], "One for each Tactical Turn, or in a very long game for every few."]


class Shown(NamedTuple):
    """A game as one seat is shown it."""

    scenario: Scenario
    state: GameState
    action: Action
    standing: GameState
    """The game as it is, which differs while the seat's side waits."""


def scenario_of(game: Game, state: GameState | None = None) -> Scenario:
    """Return a game's scenario, with any units that had been added by this state."""
    return _load_scenario(game.key, tuple(state.plot.arrivals) if state and state.plot else ())


@lru_cache(maxsize=16)
def _load_scenario(key: str, arrivals: tuple[Arrival, ...]) -> Scenario:
    """Build a game's scenario. It never changes, so a worker may keep it."""
    if not (game := Game.objects.filter(key=key).first()):
        raise NotFound(_GONE)
    return Scenario(orjson.loads(game.documents), game.force, game.seed, arrivals)


def standing_action(game: Game) -> Action:
    """Return the last action that has not been undone, or else the start."""
    if not (action := game.actions.exclude(state=None).order_by("-number").first()):
        raise NotFound(_GONE)
    return action


def state_of(game: Game) -> GameState:
    return load_state(str(standing_action(game).state))


def has_plot(game: Game) -> bool:
    return state_of(game).plot is not None


def number_shown(standing: Action, side: str | None) -> int:
    """Return the number of the last action that a side sees: this one, unless it waits."""
    number: int = orjson.loads(standing.shown).get(side, standing.number)
    return number


def shown_to(seat: Seat) -> Shown:
    with snapshot():
        action = standing_action(seat.game)
        state = standing = load_state(str(action.state))
        if (number := number_shown(action, seat.side)) != action.number:
            action = seat.game.actions.get(number=number)
            state = load_state(str(action.state))
        return Shown(scenario_of(seat.game, state), state, action, standing)


def entries_for(seat: Seat) -> QuerySet[Entry]:
    """Return the log entries of the seat's team and those for all, oldest first. The referee has all."""
    entries = Entry.objects.filter(game=seat.game)
    if seat.is_referee:
        return entries
    return entries.filter(
        is_secret=False, action__number__lte=number_shown(standing_action(seat.game), seat.side)
    ).filter(Q(side=None) | Q(side__in=scenario_of(seat.game).sides[str(seat.side)].team.side_names))


def parse_entries(entries: Iterable[Entry]) -> list[LogEntry]:
    return [orjson.loads(entry.body) for entry in entries]


def view_tag(seat: Seat) -> str:
    """Return the ETag of all that the seat sees. Another team's action leaves it as it is."""
    return f"{seat.version}-{startup.build_id()}"


def view_for(seat: Seat, log_length: int = LOG_IN_A_VIEW) -> GameView:
    """Return the seat's view, with at most this many entries of its log."""
    with snapshot():
        shown, entries = shown_to(seat), entries_for(seat)
        log, count = parse_entries(entries.reverse()[:log_length]), entries.count()
        last = _describe_action(shown.action) if seat.is_referee else None
    view = table_view(shown.scenario, shown.state, seat.side)
    if view["plot"] and (plot := shown.standing.plot):
        view["plot"]["asked_to_end"] = plot.ending
        view["plot"]["phase"] = "waiting" if seat.side in plot.done else view["plot"]["phase"]
    return {"key": seat.game.key, **view, "log": log[::-1], "log_length": count, "last_action": last}


def _describe_action(action: Action) -> LastAction | None:
    """Return an action's number and its entry for all, or else its first. Return None for the start."""
    entries = parse_entries(action.entries.filter(side=None).reverse()[:1]) or parse_entries(
        action.entries.all()[:1]
    )
    if not entries:
        return (
            {"number": action.number, "text": f"{action.seat}: {orjson.loads(action.body)['action']}"}
            if action.number
            else None
        )
    return {
        "number": action.number,
        "text": " ".join(filter(None, [entries[0]["unit"], entries[0]["lines"][0]])),
    }


def chances_for(seat: Seat, unit: str, against: TargetKind, *, crossing: bool) -> list[WeaponChance]:
    """Return the chance of each of a unit's weapons. Raise `IllegalAction` if the seat has no such unit."""
    shown = shown_to(seat)
    shooter = find_unit(shown.scenario, shown.state, seat.side, unit)
    return list(chances_of(shooter, against, crossing=crossing))


def shots_for(seat: Seat, track: int) -> list[ShotOption]:
    """Return what each of a side's weapons could do at a contact. Raise `IllegalAction` if it has none."""
    if seat.side is None:
        raise IllegalAction("The referee has no tracks. Look through a side's eyes.", "target")
    shown = shown_to(seat)
    return list(shots_at(shown.scenario, shown.state, seat.side, track))


def replay_for(seat: Seat) -> Replay:
    """Return the true plot of a game that is over, turn by turn. Raise `NotAllowed` before that."""
    with snapshot():
        shown = shown_to(seat)
        if not shown.state.plot or shown.state.hours_after is None:
            raise NotAllowed("A game with a plot has a replay once it has ended.")
        stored = seat.game.actions.exclude(frames=None).order_by("number").values_list("frames", flat=True)
        frames = list({frame["turn"]: frame for text in stored for frame in orjson.loads(str(text))}.values())
    step = math.ceil(len(frames) / MOST_FRAMES)
    return {
        "scenario": seat.game.name,
        "units": replay_units(shown.scenario, shown.state),
        "frames": frames[::-step][::-1],
    }


def weapons_for(seat: Seat) -> list[HittingWeapon]:
    """Return every weapon that a hit may name. The list is the same whatever the sides carry."""
    return [
        {"weapon": key, "name": names[0]} for key, names in hitting_weapons(scenario_of(seat.game)).items()
    ]
