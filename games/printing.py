"""Printing a seat's forms as they stand."""

from collections.abc import Callable
from functools import partial

import pdf
from annexes.problems import AnnexError
from annexes.reading import PrintRequest, page_limits
from annexes.store.transactions import snapshot
from games.models import Seat
from games.reading import Shown, entries_for, parse_entries, replay_for, shown_to
from pdf.game_pack import game_pack
from pdf.game_report import game_report


def print_forms(seat: Seat, options: PrintRequest) -> tuple[pdf.Printed, str]:
    """Return the seat's PDF and a name for its file. The referee has an editor's page limit."""
    with snapshot():
        shown, log = shown_to(seat), parse_entries(entries_for(seat))
    name = f"{seat.game.name} {seat} {shown.state.time}"
    return _print(
        seat, shown, options, lambda job: game_pack(job, shown.scenario, shown.state, seat.side, log)
    ), name


def print_report(seat: Seat, options: PrintRequest) -> tuple[pdf.Printed, str]:
    """Return the report of a game that has ended, and a name for its file. Raise `NotAllowed` before that."""
    with snapshot():
        frames, shown = replay_for(seat)["frames"], shown_to(seat)
        log = parse_entries(seat.game.entries.all())
    printed = _print(
        seat, shown, options, lambda job: game_report(job, shown.scenario, shown.state, frames, log)
    )
    return printed, f"{seat.game.name} report"


def _print(
    seat: Seat, shown: Shown, options: PrintRequest, draw: Callable[[pdf.Job], pdf.Printed]
) -> pdf.Printed:
    scenario, state = shown.scenario, shown.state
    limit = partial(page_limits.admit_printout, editor=seat.is_host, advice="Ask the referee to print it.")
    job = pdf.Job(
        scenario.catalog.documents,
        scenario.tables,
        options.paper,
        f"a game at {state.time}",
        options.distances,
        options.scale,
        check_length=limit,
    )
    try:
        return draw(job)
    except pdf.PrintError as error:
        raise AnnexError(str(error)) from error
