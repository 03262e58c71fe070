"""Starting a game from a force, and deleting one."""

import secrets

import orjson
from django.contrib.auth.models import User
from django.db.models import QuerySet

from annexes.problems import AnnexError
from annexes.reading import Reader
from annexes.writing import writer
from games.models import Action, Game, Seat, new_invitation
from rules import RuleError
from rules.collections import PLATFORMS, RULE_DATA
from rules.harpoon.game.engine import dump_state
from rules.harpoon.game.naming import HITTING
from rules.harpoon.game.plot.starting import add_plot
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.starting import starting_state
from rules.records import Record
from rules.references import Reference

MOST_GAMES = 200
_NOT_PLAYED = ("derived", "remarks", "sources", "citations")


def start_game(
    reader: Reader,
    force: str,
    user: User | None,
    seed: int | None = None,
    *,
    plot: bool = False,
    referee: bool = True,
    side: str | None = None,
) -> Game:
    """Store a new game of the force with this name or key, with a seat for each side and any referee.

    With no referee, `side` is the starter's own, and otherwise that is the first. The others get invitations.
    """
    if not referee and (not plot or seed is not None):
        raise AnnexError("A game with no referee needs a plot, and the server picks its seed.")
    if referee and side:
        raise AnnexError("A side of your own goes only with a game that has no referee.")
    with reader.snapshot():
        reference = reader.find(force, ["forces"])
        documents = orjson.dumps(documents_for(reader, reference)).decode()
    secret_seed = secrets.token_hex(16) if seed is None else str(seed)
    try:
        scenario = Scenario(orjson.loads(documents), reference, secret_seed)
        state = starting_state(scenario)
        if plot:
            add_plot(scenario, state, has_referee=referee)
        host = None if referee else scenario.find_side(side or next(iter(scenario.sides))).name
    except RuleError as error:
        raise AnnexError(str(error)) from error
    with writer():
        if Game.objects.count() >= MOST_GAMES:
            raise AnnexError(f"This server keeps at most {MOST_GAMES} games. Delete one that is finished.")
        game = Game.objects.create(
            name=scenario.force["name"],
            force=reference,
            documents=documents,
            seed=secret_seed,
            started_by=user,
            host_side=host,
        )
        Seat.objects.bulk_create(
            Seat(game=game, side=name, invitation=None if referee or name == host else new_invitation())
            for name in ([None, *scenario.sides] if referee else scenario.sides)
        )
        Action.objects.create(game=game, number=0, body="{}", state=dump_state(state))
    return game


def documents_for(reader: Reader, force: Reference) -> dict[str, Record]:
    """Return the force and all that it uses, with the figures of the rule data and of every other weapon.

    A side may be hit by any weapon of the catalog, as far as it knows.
    """
    subject, weapons = {str(force): reader.document(force)}, reader.fetch_all(HITTING)
    others = reader.fetch_related(weapons) | weapons | reader.fetch_all(RULE_DATA)
    figures = {
        reference: {name: value for name, value in document.items() if name not in _NOT_PLAYED}
        for reference, document in others.items()
        if Reference(reference).collection != "sources"
    }
    return {
        str(key): document for key, document in (figures | reader.fetch_related(subject) | subject).items()
    }


def copy_platform(game: Game, scenario: Scenario, text: str) -> tuple[Scenario, str]:
    """Copy a ship or aircraft of the catalog into a game, with all that it uses and that the game lacks.

    Return the scenario with those documents, and the reference. The caller holds the write transaction.
    """
    reader = Reader()
    reference = reader.pick(text, PLATFORMS, scenario.force.get("year")).reference
    subject = reader.fetch([reference])
    fetched = {str(key): document for key, document in (reader.fetch_related(subject) | subject).items()}
    stored = Game.objects.filter(pk=game.pk)
    documents = orjson.dumps(fetched | orjson.loads(stored.get().documents))
    stored.update(documents=documents.decode())
    extended = Scenario(orjson.loads(documents), game.force, game.seed, scenario.arrivals)
    return extended, str(reference)


def stored_games() -> QuerySet[Game]:
    """Return every game, the newest first, without its documents."""
    return Game.objects.defer("documents")


def delete_game(game: Game) -> None:
    with writer():
        Game.objects.filter(pk=game.pk).delete()
