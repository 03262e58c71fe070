import sys
from argparse import ArgumentParser, Namespace

import segno

from annexes.problems import AnnexError
from annexes.reading import Reader
from annexes.viewers import OPERATOR
from config import console
from config.command import AnnexCommand
from games import links, seats, starting
from games.models import Game
from rules.errors import quoted


class Command(AnnexCommand):
    help = "Start a game of a force and print each seat's link, or list or delete games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("force", metavar="FORCE", nargs="?", help="the scenario's key or name")
        what.add_argument("--list", action="store_true", help="list the games, with their keys")
        what.add_argument("--links", metavar="KEY", help="print a game's links again")
        what.add_argument("--delete", metavar="KEY", help="delete a game for good")
        add = parser.add_argument
        add("--replace", metavar="SEAT", help="with --links: a new link for this side, or for `referee`")
        add("--seed", metavar="N", type=int, help="with a force: fix the dice; secret and random unless told")
        add("--plot", action="store_true", help="with a force: play on a plot, with no table")
        add(
            "--no-referee",
            metavar="SIDE",
            help="with a force: a plot with no referee, and this side as yours",
        )
        add("--address", metavar="URL", help="the site's address; that of the last `annex serve` unless told")

    def run(self, options: Namespace) -> None:
        is_for_a_start = options.seed is not None or options.plot or options.no_referee
        if (options.replace and not options.links) or (is_for_a_start and not options.force):
            raise AnnexError("--replace goes with --links, and --seed, --plot and --no-referee with a force.")
        if options.address and not options.address.startswith(("http://", "https://")):
            raise AnnexError("--address must start with http:// or https://.")
        if options.list:
            for game in starting.stored_games():
                print(f"{game.key}  {game.started:%Y-%m-%d %H:%M}  {game.name}")
        elif options.delete:
            starting.delete_game(game := _find_game(options.delete))
            print(f"Deleted the game {game.key} of {game.name}.")
        elif options.links:
            game = _find_game(options.links)
            if options.replace:
                seats.replace_token(game, options.replace)
            _print_links(game, options.address)
        else:
            side = options.no_referee
            game = starting.start_game(
                Reader(OPERATOR),
                options.force,
                None,
                options.seed,
                plot=options.plot or bool(side),
                referee=not side,
                side=side,
            )
            _print_links(game, options.address)


def _find_game(key: str) -> Game:
    if game := starting.stored_games().filter(key=key.encode(errors="replace").decode()).first():
        return game
    raise AnnexError(f"There is no game {quoted(key)}. `annex game --list` shows them.")


def _print_links(game: Game, given_address: str | None) -> None:
    """Print each seat's link, and on a terminal the QR code of each that a phone could open."""
    address = given_address or links.served_address()
    print(f"Game {game.key} of {game.name}")
    for seat in game.seats.all():
        link = links.link_to_hand_out(address, seat)
        print(f"{seat}: {link or 'its invitation has been used'}")
        if link and sys.stdout.isatty() and not links.is_local(address):
            segno.make(link).terminal(compact=True)
    more = (
        "An invitation works once." if game.host_side else "The referee's page has a QR code for each side."
    )
    console.say(f"The links work while `annex serve` runs. {more}")
    if links.is_local(address):
        console.say("They open only on this machine. For phones, run `annex serve --lan`.")
