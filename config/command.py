"""The base of every command: it readies the database, and fails with a message and no traceback."""

import getpass
from abc import ABC, abstractmethod
from argparse import Action, ArgumentError, ArgumentParser, Namespace
from dataclasses import replace

from django.core.management.base import BaseCommand, CommandParser
from django.db import Error as DatabaseError

import rules
from annexes.operations import outages, startup
from annexes.problems import AnnexError, Refused
from annexes.reading import Reader
from annexes.viewers import OPERATOR, VISITOR, Viewer
from config import console
from rules.display import format_count


class _StoreOnce(Action):
    """Stores an option's value, and refuses a second one, which argparse would silently prefer."""

    is_given = False

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: object, option_string: str | None = None
    ) -> None:
        if self.is_given:
            raise ArgumentError(self, "it is given twice, and takes one value")
        self.is_given = True
        setattr(namespace, self.dest, values)


class AnnexCommand(BaseCommand, ABC):
    """Results go to standard output with `print`. Notices and progress go through `config.console`."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def add_base_argument(self, parser: CommandParser, *args: object, **kwargs: object) -> None:
        """Add one of Django's standard options, and make every plain option refuse to be given twice."""
        # This is Django's only hook between making the parser and adding a command's own arguments.
        parser.register("action", None, _StoreOnce)
        super().add_base_argument(parser, *args, **kwargs)

    def prepare(self, options: Namespace) -> None:
        """Create or upgrade the database before the command runs."""
        startup.prepare(say=console.say)

    @abstractmethod
    def run(self, options: Namespace) -> None: ...

    def handle(self, *args: object, **options: object) -> None:
        """Call `prepare` and `run`. Print an expected error with no traceback, and exit with status 1."""
        try:
            self.prepare(Namespace(**options))
            self.run(Namespace(**options))
        except Refused as refused:
            console.print_errors(refused.errors)
            console.say(f"{format_count(len(refused.errors), 'error')}. Nothing was written.")
        except (AnnexError, rules.RuleError) as error:
            console.say(str(error))
        except DatabaseError as error:
            if not outages.is_outage(error):
                raise
            console.say(outages.explain_outage(error))
        else:
            return
        raise SystemExit(1)


def add_release_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--release", metavar="R", help="from this release, not from the data as it is now")


def add_reader_arguments(parser: ArgumentParser) -> None:
    """Add the `--release` and `--public` options, which `reader_for` reads."""
    add_release_argument(parser)
    parser.add_argument("--public", action="store_true", help="leave out the forces that are not published")


def reader_for(options: Namespace) -> Reader:
    """Return a reader that sees every secret, or a visitor's if `--public` is given."""
    return Reader(VISITOR if options.public else OPERATOR, options.release)


def current_user() -> Viewer:
    """Return the author of a change from the command line, under their login name."""
    try:
        name = getpass.getuser().encode(errors="replace").decode()
    except (OSError, KeyError, ImportError):
        name = "command line"
    return replace(OPERATOR, name=name)


def parse_pairs(arguments: list[str], form: str, *, last: bool = False) -> dict[str, str]:
    """Parse arguments such as `speed_kts=33`, split at their first equals sign or at their `last`."""
    values: dict[str, str] = {}
    for argument in arguments:
        name, sign, value = argument.rpartition("=") if last else argument.partition("=")
        if not sign or not name.strip():
            raise AnnexError(f"{argument!r} must read {form}.")
        if name.strip() in values:
            raise AnnexError(f"{name.strip()!r} is given twice.")
        values[name.strip()] = value
    return values
