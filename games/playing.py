"""Applying a seat's action. One transaction stores the action, its log entries and the state after it."""

from collections.abc import Collection
from typing import NamedTuple

import orjson
from django.db.models import Max

from annexes.writing import writer
from games.models import Action, Entry, Seat, new_key
from games.reading import number_shown, scenario_of, standing_action, state_of
from games.starting import copy_platform
from rules.harpoon.game import actions, engine
from rules.harpoon.game.errors import IllegalAction, ReusedId
from rules.harpoon.game.state import GameState

MOST_ACTIONS = 5000
"""From one seat, so that no side can use up another's, or learn how busy it is."""
MOST_ENTRIES = 20_000
"""In the log of one side, and in the entries for all."""


def act(seat: Seat, body: dict[str, object]) -> None:
    """Apply an action, unless the seat has sent it before. Raise what `engine.play` does, or `ReusedId`."""
    action = actions.parse_action(body)
    text = action.model_dump_json(exclude_defaults=True)
    sent_id = None if action.id is None else str(action.id)
    with writer():
        standing = standing_action(seat.game)
        before = engine.load_state(str(standing.state))
        engine.require_right(before, seat.side, action)
        if sent_id and (
            earlier := seat.actions.filter(sent_id=sent_id).values_list("body", flat=True).first()
        ):
            if earlier != text:
                raise ReusedId("This seat has sent another action with that id. Give each its own.")
            return
        number = seat.game.actions.aggregate(last=Max("number"))["last"] + 1
        stored = Action(game=seat.game, number=number, seat=seat, sent_id=sent_id, body=text)
        if isinstance(action, actions.Undo):
            sides = _undo(standing, action)
            stored.save()
            after = _Moment(standing_action(seat.game), state_of(seat.game))
        else:
            played = _play(seat, before, action)
            sides = {entry["side"] for entry in played.entries if "secret" not in entry}
            after = _Moment(stored, played.state)
            if not isinstance(action, actions.End) or action.withdraw:
                _require_room(seat, sides if seat.is_referee else sides & {seat.side})
            _store(stored, standing, played)
        _mark_changed(seat, sides, _Moment(standing, before), after)


def _play(seat: Seat, state: GameState, action: actions.Action) -> engine.Played:
    scenario = scenario_of(seat.game, state)
    if isinstance(action, actions.Add) and state.plot:
        scenario, reference = copy_platform(seat.game, scenario, action.platform)
        action = action.model_copy(update={"platform": reference})
    return engine.play(scenario, state, seat.side, action)


def _store(stored: Action, standing: Action, played: engine.Played) -> None:
    """Save an action with all that it gave. A side that has begun to wait goes on seeing the one before."""
    waiting, shown = played.state.plot.waiting if played.state.plot else {}, orjson.loads(standing.shown)
    stored.state = engine.dump_state(played.state)
    stored.shown = orjson.dumps({side: shown.get(side, standing.number) for side in waiting}).decode()
    stored.frames = orjson.dumps(played.frames).decode() if played.frames else None
    stored.save()
    Entry.objects.bulk_create(
        Entry(
            game=stored.game,
            action=stored,
            side=entry["side"],
            is_secret="secret" in entry,
            body=orjson.dumps(entry).decode(),
        )
        for entry in played.entries
    )


def _undo(standing: Action, undo: actions.Undo) -> set[str | None]:
    """Take back the standing action, and return the sides of its log entries. Its id stays in use."""
    if not standing.number:
        raise IllegalAction("There is nothing to undo.")
    if undo.number not in (None, standing.number):
        raise IllegalAction(
            "Something else has happened since. Look at the last action, and undo again.", "number"
        )
    sides = set(standing.entries.filter(is_secret=False).values_list("side", flat=True))
    standing.entries.all().delete()
    standing.state = standing.frames = None
    standing.save(update_fields=["state", "frames"])
    return sides


def _require_room(seat: Seat, sides: Collection[str | None]) -> None:
    """Raise `IllegalAction` if the seat has no actions left, or the log of one of these sides is full."""
    advice = "Print the forms and go on with paper, or end the game."
    if seat.actions.count() >= MOST_ACTIONS:
        raise IllegalAction(f"A seat makes at most {MOST_ACTIONS:,} actions. {advice}")
    if any(seat.game.entries.filter(side=side, is_secret=False).count() >= MOST_ENTRIES for side in sides):
        raise IllegalAction(f"A side's log holds at most {MOST_ENTRIES:,} entries. {advice}")


class _Moment(NamedTuple):
    """A game's standing action, and the state after it."""

    action: Action
    state: GameState


def _mark_changed(actor: Seat, sides: Collection[str | None], before: _Moment, after: _Moment) -> None:
    """Give a new version to each seat whose view differs. `sides` are those of the log's changed entries."""
    scenario = scenario_of(actor.game, before.state)
    for seat in actor.game.seats.all():
        has_entries = None in sides or any(side.name in sides for side in scenario.sides_known_to(seat.side))
        if seat.is_referee or _has_changed(seat.side, before, after, has_entries=has_entries):
            Seat.objects.filter(pk=seat.pk).update(version=new_key())


def _has_changed(side: str | None, before: _Moment, after: _Moment, *, has_entries: bool) -> bool:
    old, new = before.state.plot, after.state.plot
    if not (old and new):
        return has_entries
    if (side in old.done, old.ending) != (side in new.done, new.ending):
        return True
    if side in old.waiting or side in new.waiting:
        return number_shown(before.action, side) != number_shown(after.action, side)
    return has_entries or (before.state.turn, bool(old.reacting)) != (after.state.turn, bool(new.reacting))
