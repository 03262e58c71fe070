"""Applying a seat's action. One transaction stores the action, its log entries and the state after it."""

from collections.abc import Collection

import orjson
from django.db.models import Max

from annexes.writing import writer
from games.models import Action, Entry, Seat, new_key
from games.reading import scenario_of, standing_action, state_of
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
            after = state_of(seat.game)
        else:
            played = _play(seat, before, action)
            sides, after = {entry["side"] for entry in played.entries if "secret" not in entry}, played.state
            _require_room(seat, sides)
            _store(stored, standing, played)
        _mark_changed(seat, sides, before, after)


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
    advice = "Print the forms, and go on with paper."
    if seat.actions.count() >= MOST_ACTIONS:
        raise IllegalAction(f"A seat makes at most {MOST_ACTIONS:,} actions. {advice}")
    if any(seat.game.entries.filter(side=side, is_secret=False).count() >= MOST_ENTRIES for side in sides):
        raise IllegalAction(f"A side's log holds at most {MOST_ENTRIES:,} entries. {advice}")


def _mark_changed(actor: Seat, sides: Collection[str | None], before: GameState, after: GameState) -> None:
    """Give a new version to each seat that sees the log entries of these sides, or a change of clock."""
    scenario = scenario_of(actor.game, before)
    for seat in actor.game.seats.all():
        clock = _clock_for(seat, after)
        has_entries = None in sides or any(side.name in sides for side in scenario.sides_known_to(seat.side))
        if seat.is_referee or clock != _clock_for(seat, before) or (has_entries and clock is not None):
            Seat.objects.filter(pk=seat.pk).update(version=new_key())


def _clock_for(seat: Seat, state: GameState) -> tuple[object, ...] | None:
    """Return all that a side sees of a turn's progress, or None while it waits and so sees nothing new."""
    if not (plot := state.plot):
        return ()
    if seat.side in plot.waiting:
        return None
    return state.turn, bool(plot.reacting), seat.side in plot.done, plot.ending
