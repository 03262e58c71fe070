"""What a seat reads of its game. Each function starts from the seat, and so from what its team knows."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, TypedDict

import orjson
from django.db.models import Q, QuerySet

from annexes.operations import startup
from annexes.problems import NotFound
from annexes.store.transactions import snapshot
from games.models import Action, Entry, Game, Seat
from rules.harpoon.game.chances import chances_of
from rules.harpoon.game.engine import load_state
from rules.harpoon.game.events import LogEntry
from rules.harpoon.game.move import find_unit
from rules.harpoon.game.naming import hitting_weapons
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState
from rules.harpoon.game.targets import TargetKind
from rules.harpoon.game.view_shapes import TableView, WeaponChance
from rules.harpoon.game.views import table_view

LOG_IN_A_VIEW = 200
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


def scenario_of(game: Game) -> Scenario:
    return _load_scenario(game.key)


@lru_cache(maxsize=16)
def _load_scenario(key: str) -> Scenario:
    """Build a game's scenario. It never changes, so a worker may keep it."""
    if not (game := Game.objects.filter(key=key).first()):
        raise NotFound(_GONE)
    return Scenario(orjson.loads(game.documents), game.force, game.seed)


def standing_action(game: Game) -> Action:
    """Return the last action that has not been undone, or else the start."""
    if not (action := game.actions.exclude(state=None).order_by("-number").first()):
        raise NotFound(_GONE)
    return action


def state_of(game: Game) -> GameState:
    return load_state(str(standing_action(game).state))


def entries_for(seat: Seat) -> QuerySet[Entry]:
    """Return the log entries of the seat's team and those for all, oldest first. The referee has all."""
    entries = Entry.objects.filter(game=seat.game)
    if seat.is_referee:
        return entries
    return entries.filter(
        Q(side=None) | Q(side__in=scenario_of(seat.game).sides[str(seat.side)].team.side_names)
    )


def parse_entries(entries: Iterable[Entry]) -> list[LogEntry]:
    return [orjson.loads(entry.body) for entry in entries]


def view_tag(seat: Seat) -> str:
    """Return the ETag of all that the seat sees. Another team's action leaves it as it is."""
    return f"{seat.version}-{startup.build_id()}"


def view_for(seat: Seat, log_length: int = LOG_IN_A_VIEW) -> GameView:
    """Return the seat's view, with at most this many entries of its log."""
    with snapshot():
        scenario, action, entries = scenario_of(seat.game), standing_action(seat.game), entries_for(seat)
        log, count = parse_entries(entries.reverse()[:log_length]), entries.count()
        last = _describe_action(action) if seat.is_referee else None
    view = table_view(scenario, load_state(str(action.state)), seat.side)
    return {"key": seat.game.key, **view, "log": log[::-1], "log_length": count, "last_action": last}


def _describe_action(action: Action) -> LastAction | None:
    """Return an action's number and its entry for all, or else its first. Return None for the start."""
    entries = parse_entries(action.entries.filter(side=None).reverse()[:1]) or parse_entries(
        action.entries.all()[:1]
    )
    if not entries:
        return None
    return {
        "number": action.number,
        "text": " ".join(filter(None, [entries[0]["unit"], entries[0]["lines"][0]])),
    }


def chances_for(seat: Seat, unit: str, against: TargetKind, *, crossing: bool) -> list[WeaponChance]:
    """Return the chance of each of a unit's weapons. Raise `IllegalAction` if the seat has no such unit."""
    shooter = find_unit(scenario_of(seat.game), state_of(seat.game), seat.side, unit)
    return list(chances_of(shooter, against, crossing=crossing))


def weapons_for(seat: Seat) -> list[HittingWeapon]:
    """Return every weapon that a hit may name. The list is the same whatever the sides carry."""
    return [
        {"weapon": key, "name": names[0]} for key, names in hitting_weapons(scenario_of(seat.game)).items()
    ]
