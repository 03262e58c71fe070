"""The `annex` entry point. Its commands are Django's management commands, so Django's own work too."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands, load_command_class


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows, or a C locale, could not carry Köln or Киров.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if arguments[:1] in (["--version"], ["version"]):
        print(version("harpoon-annex"))
        return
    raise_gc_threshold()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        django.setup()
        _dispatch(arguments)
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Interrupted. A change is written whole or not at all.", file=sys.stderr)
        sys.exit(130)
    except MemoryError:
        sys.exit("There is not enough memory for that. A change is written whole or not at all.")
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument, and with no file's name.
        if not isinstance(error, BrokenPipeError) and (error.errno != errno.EINVAL or error.filename):
            raise
        # The reader, such as `head`, has seen enough. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def raise_gc_threshold() -> None:
    """Make the garbage collector run less often. An import is millions of objects and no cycles."""
    gc.set_threshold(50_000)


def own_commands() -> list[str]:
    """Return the sorted names of this project's commands, without Django's."""
    return sorted(name for name, app in get_commands().items() if app == "config")


def _dispatch(arguments: list[str]) -> None:
    """Run the command that the arguments name, or print the help."""
    if arguments[:1] == ["help"] and arguments[1:]:
        arguments = [arguments[1], "--help"]
    if not arguments or arguments[0] in {"help", "--help", "-h"}:
        print(_help_text())
        return
    name, commands = arguments[0], get_commands()
    if name not in commands:
        from rules.errors import quoted
        from rules.names import did_you_mean

        hint = did_you_mean(name, own_commands())
        sys.exit(f"There is no command {quoted(name)}.{hint} `annex --help` lists them.")
    load_command_class(commands[name], name).run_from_argv(["annex", *arguments])


def _help_text() -> str:
    lines = [f"  {name:9}{load_command_class('config', name).help}" for name in own_commands()]
    title = "Harpoon Annex: ship and weapon data, game values and printed forms."
    advice = "`annex COMMAND --help` explains one. Start with `annex serve`."
    return "\n\n".join([title, "usage: annex COMMAND [options]", "\n".join(lines), advice])
