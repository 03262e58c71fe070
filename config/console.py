"""What commands say on standard error: errors, notices and progress."""

import sys
import time
from collections.abc import Iterable, Sequence

import orjson

from annexes.problems import Remark, group_by_topic
from rules.errors import quoted

EXAMPLES = 8
"""How many notices of one topic are shown."""


def say(text: str) -> None:
    """Print to standard error."""
    print(text, file=sys.stderr)


def print_json(value: object) -> None:
    print(orjson.dumps(value, option=orjson.OPT_INDENT_2).decode())


def print_errors(remarks: Sequence[Remark]) -> None:
    """Print every error, with the cell or line at fault where its message does not show that already."""
    for remark in remarks:
        typed = remark.place.text and quoted(remark.place.text)
        repeated = not typed or typed in remark.message or "\n" in remark.message
        say(str(remark) if repeated else f"{remark} It reads {typed}.")


def print_notices(remarks: Sequence[Remark], *, every: bool = False) -> None:
    """Print the notices by topic: a few of each, unless `every` is set."""
    for group in group_by_topic(remarks):
        shown = group if every else group[:EXAMPLES]
        for remark in shown:
            say(f"{'Warning' if remark.kind.is_warning else 'Notice'}: {remark}")
        if len(group) > len(shown):
            say(f"  ... and {len(group) - len(shown):,} more like these. --all-notices shows them.")


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")


class Progress:
    """Prints how far a job has come, at most once in two seconds, so that a short job prints nothing."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, activity: str, done: int) -> None:
        """Print "activity: done" to standard error, unless it printed in the last two seconds."""
        self._print_if_due(f"{activity}: {done:,}")

    def report_fraction(self, done: int, total: int) -> None:
        self._print_if_due(f"{done:,} of {total:,}")

    def _print_if_due(self, text: str) -> None:
        if time.monotonic() - self._last > 2:
            self._last = time.monotonic()
            say(f"... {text}")
