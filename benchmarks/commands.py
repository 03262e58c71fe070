"""How long whole commands take, and how much memory and disk."""

import json
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.processes import ANNEX, Cost, run_python
from benchmarks.results import Result

_SETUP = "import os, django; os.environ['DJANGO_SETTINGS_MODULE'] = 'config.settings'; django.setup()"


def _export_workbook(home: Path) -> Cost:
    return run_python(home, ANNEX, "export", home / "catalog.xlsx")


def _print_book(home: Path) -> Cost:
    return run_python(home, ANNEX, "print", "--book", "-o", home / "book.pdf")


def _wipe_home_and_init(home: Path, *options: str) -> Cost:
    shutil.rmtree(home, ignore_errors=True)
    return run_python(home, ANNEX, "init", *options)


def _import_workbook(home: Path) -> Cost:
    """Import the catalog's exported workbook into a database that has only the rule tables and nations."""
    _wipe_home_and_init(home.with_name("fresh"), "--empty")
    return run_python(home.with_name("fresh"), ANNEX, "import", home / "catalog.xlsx")


def _medians_in_turn(rounds: int, *sides: Callable[[], float]) -> list[float]:
    """Call each side in turn so many times, and return each one's median."""
    figures = [[side() for side in sides] for _ in range(rounds)]
    return [median(column) for column in zip(*figures, strict=True)]


def measure_import(home: Path) -> Iterator[Result]:
    """Yield the seconds to export the workbook, then to import it beside openpyxl only reading it."""
    yield Result("Export the workbook", "s", _export_workbook(home).seconds)
    ours = _import_workbook(home).seconds
    theirs = run_python(home, "-m", "benchmarks.baselines.workbook", home / "catalog.xlsx").seconds
    yield Result("Import and compile it", "s", ours, "openpyxl only reading it", theirs, at_most=2)


def measure_commands(home: Path) -> Iterator[Result]:
    """Yield the times of `annex show` and of a first start, and the rate of detection."""
    ours, theirs = _medians_in_turn(
        5,
        lambda: run_python(home, ANNEX, "show", "Spruance").seconds,
        lambda: run_python(home, "-c", _SETUP).seconds,
    )
    yield Result("`annex show`", "s", ours, "`django.setup()` alone", theirs, at_most=1.5)
    starter = home.with_name("starter")
    yield Result("First start", "s", _wipe_home_and_init(starter).seconds)
    yield Result(
        "Detection", "pairs a second", float(run_python(starter, "-m", "benchmarks.detection").output)
    )


def measure_sheets(home: Path) -> Iterator[Result]:
    """Yield the pages a second of a 200-sheet PDF, beside a baseline of Paragraphs. Each is a median of 3."""
    ours, theirs = _medians_in_turn(
        3,
        lambda: float(run_python(home, "-m", "benchmarks.sheets", "ours").output),
        lambda: float(run_python(home, "-m", "benchmarks.sheets", "paragraphs").output),
    )
    yield Result("A pack of 200 sheets", "pages a second", ours, "tables of Paragraphs", theirs, at_least=3)


def measure_plot(home: Path) -> Iterator[Result]:
    """Yield the times of a turn of the plot and of a thousand salvos, with the starter catalog alone."""
    _wipe_home_and_init(home)
    seconds = json.loads(run_python(home, "-m", "benchmarks.plot").output)
    pack, turn = seconds["pack"], seconds["turn"]
    yield Result(
        "A turn of Norwegian Sea, with 60 missiles", "s", turn, "printing its pack", pack, at_most=0.25
    )
    yield Result(
        "The same with ten times the units", "s", seconds["crowded_turn"], "that turn", turn, at_most=100
    )
    yield Result(
        "1,000 runs of 8 Harpoons at a Sovremenny", "s", seconds["salvo"], "that pack", pack, at_most=2
    )


def measure_size(small: Path, large: Path) -> Iterator[Result]:
    """Yield the peak memory of big jobs on the large catalog, and how rule-table edits grow the small one."""
    for job, run in [
        ("an export", _export_workbook),
        ("an import", _import_workbook),
        ("the book", _print_book),
    ]:
        yield Result(f"Peak memory of {job}, ten times the ships", "MB", run(large).megabytes)
    growth = float(run_python(small, "-m", "benchmarks.history").output) / 2**20
    yield Result("Growth of the database over 30 rule-table edits, 2,000 ships", "MB", growth)
