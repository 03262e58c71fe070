"""Printing a seat's forms as they stand."""

from functools import partial

import pdf
from annexes.problems import AnnexError
from annexes.reading import PrintRequest, page_limits
from annexes.store.transactions import snapshot
from games.models import Seat
from games.reading import entries_for, parse_entries, scenario_of, state_of
from pdf.game_pack import game_pack


def print_forms(seat: Seat, options: PrintRequest) -> tuple[pdf.Printed, str]:
    """Return the seat's PDF and a name for its file. The referee has an editor's page limit."""
    with snapshot():
        scenario, state, log = scenario_of(seat.game), state_of(seat.game), parse_entries(entries_for(seat))
    limit = partial(page_limits.admit_printout, editor=seat.is_referee, advice="Ask the referee to print it.")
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
        return game_pack(job, scenario, state, seat.side, log), f"{seat.game.name} {seat} {state.time}"
    except pdf.PrintError as error:
        raise AnnexError(str(error)) from error
