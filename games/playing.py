"""Applying a seat's action. One transaction stores the action, its log entries and the state after it."""

from collections.abc import Collection

import orjson
from django.db.models import Max

from annexes.writing import writer
from games.models import Action, Entry, Seat, new_key
from games.reading import scenario_of, standing_action
from rules.harpoon.game import actions, engine
from rules.harpoon.game.errors import IllegalAction, ReusedId

MOST_ACTIONS = 5000
"""From one seat, so that no side can use up another's, or learn how busy it is."""
MOST_ENTRIES = 20_000
"""In the log of one side, and in the entries for all."""


def act(seat: Seat, body: dict[str, object]) -> None:
    """Apply an action, unless the seat has sent it before. Raise what `engine.play` does, or `ReusedId`."""
    action, scenario = actions.parse_action(body), scenario_of(seat.game)
    engine.require_right(seat.side, action)
    text = action.model_dump_json(exclude_defaults=True)
    sent_id = None if action.id is None else str(action.id)
    with writer():
        if sent_id and (
            earlier := seat.actions.filter(sent_id=sent_id).values_list("body", flat=True).first()
        ):
            if earlier != text:
                raise ReusedId("This seat has sent another action with that id. Give each its own.")
            return
        standing = standing_action(seat.game)
        number = seat.game.actions.aggregate(last=Max("number"))["last"] + 1
        stored = Action(game=seat.game, number=number, seat=seat, sent_id=sent_id, body=text)
        if isinstance(action, actions.Undo):
            sides = _undo(standing, action)
            stored.save()
        else:
            state, entries = engine.play(scenario, engine.load_state(str(standing.state)), seat.side, action)
            sides = {entry["side"] for entry in entries}
            _require_room(seat, sides)
            stored.state = engine.dump_state(state)
            stored.save()
            Entry.objects.bulk_create(
                Entry(
                    game=seat.game,
                    action=stored,
                    side=entry["side"],
                    body=orjson.dumps(entry).decode(),
                )
                for entry in entries
            )
        _mark_changed(seat, sides)


def _undo(standing: Action, undo: actions.Undo) -> set[str | None]:
    """Take back the standing action, and return the sides of its log entries. Its id stays in use."""
    if not standing.number:
        raise IllegalAction("There is nothing to undo.")
    if undo.number not in (None, standing.number):
        raise IllegalAction(
            "Something else has happened since. Look at the last action, and undo again.", "number"
        )
    sides = set(standing.entries.values_list("side", flat=True))
    standing.entries.all().delete()
    standing.state = None
    standing.save(update_fields=["state"])
    return sides


def _require_room(seat: Seat, sides: Collection[str | None]) -> None:
    """Raise `IllegalAction` if the seat has no actions left, or the log of one of these sides is full."""
    advice = "Print the forms, and go on with paper."
    if seat.actions.count() >= MOST_ACTIONS:
        raise IllegalAction(f"A seat makes at most {MOST_ACTIONS:,} actions. {advice}")
    if any(seat.game.entries.filter(side=side).count() >= MOST_ENTRIES for side in sides):
        raise IllegalAction(f"A side's log holds at most {MOST_ENTRIES:,} entries. {advice}")


def _mark_changed(actor: Seat, sides: Collection[str | None]) -> None:
    """Give a new version to each seat that sees the log entries of these sides."""
    scenario = scenario_of(actor.game)
    for seat in actor.game.seats.all():
        if None in sides or any(side.name in sides for side in scenario.sides_known_to(seat.side)):
            Seat.objects.filter(pk=seat.pk).update(version=new_key())
