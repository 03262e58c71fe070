"""What the commands that write share: their options, and the report of what changed."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Mapping
from typing import TypedDict

from annexes.reading.differences import compare
from annexes.viewers import Viewer
from annexes.writing import Outcome, Policy
from config import console, terminal
from config.command import current_user

MOST_SHOWN = 60


class WriteOptions(TypedDict):
    message: str
    author: Viewer
    policy: Policy


def add_arguments(parser: ArgumentParser) -> None:
    """Add `--dry-run`, `--all-notices` and `--message`."""
    add = parser.add_argument
    add("--dry-run", action="store_true", help="show what would change, and write nothing")
    add("--all-notices", action="store_true", help="show every notice, not a few of each kind")
    add("-m", "--message", default="", help="why, for the history")


def write_options(options: Namespace) -> WriteOptions:
    """Return the `message`, `author` and `policy` to pass to a write, from the command's options."""
    policy = Policy(dry_run=options.dry_run, progress=console.Progress())
    return {"message": options.message, "author": current_user(), "policy": policy}


def print_outcome(outcome: Outcome, options: Namespace) -> None:
    """Print a write's notices, each record's changes (unless very many were written), and a summary."""
    console.print_notices(outcome.notices, every=options.all_notices)
    for effect in outcome.effects if options.dry_run or len(outcome.effects) <= MOST_SHOWN else []:
        compared = compare(effect.reference, effect.before, effect.after, effect.action.value)
        print(*terminal.comparison_lines(compared), sep="\n")
    counts = Counter(effect.action.value for effect in outcome.effects)
    print(summarize(counts, outcome.change, dry_run=options.dry_run) if counts else "Nothing changed.")


def summarize(counts: Mapping[str, int], change: int | None, *, dry_run: bool) -> str:
    """Return a command's last line, such as "Change 7: 2 created, 1 updated."."""
    done = ", ".join(f"{count:,} {action}" for action, count in counts.items()) or "no records"
    if dry_run:
        return f"Dry run, nothing written: {done}."
    return f"Change {change}: {done}." if change else f"Nothing changed: {done}."
