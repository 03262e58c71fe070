"""Write `docs/reference.md` from the commands, the fields and the limits as the code declares them.

uv run python -m tools.write_reference
"""

import argparse
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import django
from django.utils.module_loading import import_string

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"

SETTINGS = {
    "ANNEX_HOME": "The data folder, which holds the SQLite database and the secret key. By default it is"
    " `harpoon-annex` in your system's folder for user data.",
    "DATABASE_URL": "`postgresql://user:password@host:5432/name` uses PostgreSQL instead of SQLite.",
    "ANNEX_HOSTS": "The names and addresses to answer to, beside localhost, with commas between.",
    "ANNEX_PRIVATE": "`1`: reading needs a login or a token too.",
    "ANNEX_PROXY": "`1`: the server stands behind an HTTPS proxy. It trusts `X-Forwarded-Proto` and"
    " `X-Forwarded-For`, and insists on HTTPS.",
    "ANNEX_CONTACT": "Your e-mail address or web page, sent to Wikipedia in the User-Agent. Set it if you"
    " import from addresses: Wikimedia may slow or block a program that gives no contact.",
    "ANNEX_SECRET_KEY": "The secret key, for several machines that share one PostgreSQL. By default it is"
    " generated into the data folder.",
    "ANNEX_DEBUG": "`1`: Django's debug pages. Never on a server that others can reach.",
}

LIMITS = {
    "Operations in a batch": "api.batches.MOST_OPERATIONS",
    "Bytes in a request's JSON": "config.settings.DATA_UPLOAD_MAX_MEMORY_SIZE",
    "Levels of nesting in a request's JSON": "api.bodies.MAX_DEPTH",
    "Values in one filter or ordering": "annexes.reading.filters.MOST_LISTED",
    "Characters in a search": "annexes.reading.search.LONGEST_QUERY",
    "Items in a calculator's list": "rules.arguments.MOST_ITEMS",
    "Ships and aircraft in a force": "annexes.writing.force_checks.MOST_UNITS",
    "Ships and aircraft in a pack, with those that ships carry": "rules.harpoon.forces.MOST_UNITS",
    "Pages in a visitor's, reader's or member's PDF": "annexes.reading.page_limits.MOST_FOR_VISITORS",
    "Pages in an editor's or a command's PDF": "annexes.reading.page_limits.MOST_FOR_EDITORS",
    "Pages in a visitor's PDF that is not a long job": "annexes.reading.page_limits.MOST_IN_SHORT_JOB",
    "Visitors' long jobs that one worker prints at once": "annexes.shares.MOST_LONG_JOBS",
    "Suggestions from one account that wait": "suggestions.submitting.MOST_FROM_ONE",
    "Suggestions that wait, in all": "suggestions.submitting.MOST_WAITING",
    "Bytes in a suggested record, as JSON": "suggestions.submitting.MOST_BYTES",
    "Sheets compared for one suggestion": "annexes.reading.reprints.MOST_LAID_OUT",
    "Days for which an invitation works": "accounts.invitations.DAYS_VALID",
    "Tokens that an account makes on the site": "web.accounts.own.MOST_TOKENS",
    "Games that a server keeps": "games.starting.MOST_GAMES",
    "Ships and aircraft in a game, with those that ships carry": "rules.harpoon.game.starting.MOST_UNITS",
    "Mounts, directors and sensors in a game": "rules.harpoon.game.starting.MOST_SYSTEMS",
    "Actions from one seat of a game": "games.playing.MOST_ACTIONS",
    "Entries in the log of one side": "games.playing.MOST_ENTRIES",
    "Entries of the log in a view": "games.reading.LOG_IN_A_VIEW",
    "Hits in one phase": "rules.harpoon.game.actions.MOST_HITS",
    "Turns in one advance of the clock": "rules.harpoon.game.actions.MOST_TURNS",
    "Turns × units² in one advance of a plot": "rules.harpoon.game.plot.clock.MOST_PAIR_TURNS",
    "Frames in a replay": "games.reading.MOST_FRAMES",
    "Missiles in a salvo": "rules.harpoon.salvo.calculator.MOST_ROUNDS",
    "Escorts against a salvo": "rules.harpoon.salvo.calculator.MOST_ESCORTS",
    "Runs of a salvo": "rules.harpoon.salvo.calculator.MOST_RUNS",
    "Runs × (missiles + 4) × (ships + air weapons)": "rules.harpoon.salvo.calculator.MOST_WORK",
    "Critical hits on one ship": "rules.harpoon.game.criticals.MOST_CRITICAL_HITS",
    "Characters in a note or a reason": "rules.harpoon.game.actions.LONGEST_TEXT",
    "Seconds that a writer waits for another": "config.database.WRITER_WAIT_SECONDS",
}


def render_page() -> str:
    """Return the Markdown of `docs/reference.md`."""
    heading = [
        "# Reference",
        "",
        "[Commands](#commands), [settings](#settings), [limits](#limits) and [fields](#fields)."
        " `uv run python -m tools.write_reference` writes this page from the code.",
    ]
    sections = [*_commands_section(), *_settings_section(), *_limits_section(), *_fields_section()]
    return "\n".join([*heading, *sections]) + "\n"


def _table_lines(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    yield ""
    for row in [headings, ["---"] * len(headings), *rows]:
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"


def _commands_section() -> Iterator[str]:
    from django.core.management import load_command_class

    from config import cli

    yield "\n## Commands\n"
    yield "Results go to standard output, notices and progress to standard error. Bad input exits non-zero."
    yield "`python manage.py X` does the same as `annex X`, and Django's own commands work through both."
    for name in cli.own_commands():
        command, parser = load_command_class("config", name), argparse.ArgumentParser(add_help=False)
        command.add_arguments(parser)  # type: ignore[arg-type]
        yield f"\n### annex {name}\n\n{command.help}"
        rows = ([_format_argument(action), action.help or ""] for action in parser._actions)
        yield from _table_lines(["Argument", "Meaning"], rows)


def _format_argument(action: argparse.Action) -> str:
    """Return a command's argument as its usage shows it, in backticks: `--paper PAPER`."""
    value = "|".join(map(str, action.choices or ())) or str(action.metavar or action.dest.upper())
    if action.option_strings:
        return f"`{', '.join(action.option_strings)}{'' if action.nargs == 0 else f' {value}'}`"
    by_nargs = {"?": f"`[{value}]`", "*": f"`[{value}...]`", "+": f"`{value}...`"}
    return by_nargs.get(str(action.nargs), f"`{value}`")


def _settings_section() -> Iterator[str]:
    yield "\n## Settings\n\nEach is an environment variable, and none is required."
    yield (
        "Set one before the command: `export ANNEX_HOME=folder`, or in PowerShell `$env:ANNEX_HOME ="
        " 'folder'`."
    )
    yield from _table_lines(["Variable", "Meaning"], ([f"`{name}`", text] for name, text in SETTINGS.items()))


def _limits_section() -> Iterator[str]:
    from django.conf import settings

    from annexes.shares import SHARES

    figures = {what: import_string(path) for what, path in LIMITS.items()}
    figures["Logins a minute, from one address to one worker"] = settings.ANNEX_RATES["login"]
    figures["PDFs, dumps, batches, imports and new games a minute, likewise"] = settings.ANNEX_RATES["costly"]
    figures |= {f"Requests that one worker is {kind} for at once": count for kind, count in SHARES.items()}
    yield "\n## Limits\n\n[Importing](importing.md) has the limits on files. Each field's own are below."
    yield from _table_lines(["What", "At most"], ([what, f"{figure:,}"] for what, figure in figures.items()))


def _fields_section() -> Iterator[str]:
    from annexes.schema.collections import COLLECTIONS

    shared = set.intersection(*(set(collection.fields) for collection in COLLECTIONS.values()))
    yield "\n## Fields\n\nOnly a name, and a platform's nation, is required. Null is unknown."
    yield "[openapi.json](openapi.json) describes the derived values.\n\n### Every record"
    yield from _field_table(field for field in COLLECTIONS["nations"].fields.values() if field.name in shared)
    for collection in COLLECTIONS.values():
        yield f"\n### {collection.name}" + (f" (Annex {collection.annex})" if collection.annex else "")
        yield from _field_table(field for field in collection.fields.values() if field.name not in shared)


def _field_table(fields: Iterable[Any]) -> Iterator[str]:
    rows = ([f"`{field.name}`", field.label, _allowed_text(field), str(field.help_text)] for field in fields)
    return _table_lines(["Field", "Heading", "Holds", "Meaning"], rows)


def _allowed_text(field: Any) -> str:
    """Describe what a field may hold: its range, choices, length or number of entries."""
    from annexes import fields
    from annexes.schema.parts import Parts

    match field:
        case fields.Number():
            return f"{field.minimum:,} to {field.maximum:,} {field.unit}".strip()
        case fields.Choice():
            return ", ".join(field.options)
        case fields.Link():
            return f"a key in {field.target}"
        case fields.Text():
            return f"up to {field.longest:,} characters"
        case fields.Flag():
            return "yes or no"
        case fields.ListOf() if field.length:
            return f"{field.length} figures"
    item = field.shape if isinstance(field, Parts) else field.item
    names = ", ".join(getattr(item, "members", ()) or getattr(item, "options", ()))
    return f"up to {field.most:,} entries" + (f": {names}" if names else "")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    PAGE.write_text(render_page(), encoding="utf-8")
