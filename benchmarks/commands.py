"""How long whole commands take, and how much memory."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.processes import ANNEX, ROOT, Cost, run
from benchmarks.results import EARLIER, Result

_SETUP = "import os, django; os.environ['DJANGO_SETTINGS_MODULE'] = 'config.settings'; django.setup()"


def export(home: Path) -> Cost:
    return run(home, *ANNEX, "export", home / "catalog.xlsx")


def book(home: Path) -> Cost:
    return run(home, *ANNEX, "print", "--book", "-o", home / "book.pdf")


def import_afresh(home: Path) -> Cost:
    """The catalog's workbook, into a database that has only the rule tables and nations."""
    fresh = home.with_name("fresh")
    shutil.rmtree(fresh, ignore_errors=True)
    run(fresh, *ANNEX, "init", "--empty")
    return run(fresh, *ANNEX, "import", home / "catalog.xlsx")


def _medians(repeats: int, *sides: Callable[[], Cost]) -> list[Cost]:
    rounds = [[side() for side in sides] for _ in range(repeats)]
    return [
        Cost(median(one.seconds for one in costs), median(one.megabytes for one in costs), "")
        for costs in zip(*rounds, strict=True)
    ]


def importing(home: Path, repeats: int) -> Iterator[Result]:
    export(home)
    ours, theirs = _medians(
        repeats,
        lambda: import_afresh(home),
        lambda: run(home, "-m", "benchmarks.baselines.workbook", home / "catalog.xlsx"),
    )
    yield Result(
        "Import and compile the workbook",
        "openpyxl only reading it",
        ours.seconds,
        theirs.seconds,
        "s",
        at_most=2,
    )


def showing(home: Path, repeats: int) -> Iterator[Result]:
    ours, theirs = _medians(
        5 * repeats, lambda: run(home, *ANNEX, "show", "Spruance"), lambda: run(home, "-c", _SETUP)
    )
    yield Result("`annex show`", "`django.setup()` alone", ours.seconds, theirs.seconds, "s", at_most=1.5)


def printing(home: Path, repeats: int) -> Iterator[Result]:
    rounds = [
        [float(run(home, "-m", "benchmarks.sheets", way).output) for way in ("ours", "paragraphs")]
        for _ in range(repeats)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield Result("A pack of 200 sheets", "tables of Paragraphs", ours, theirs, "pages a second", at_least=4)


def detecting(home: Path, earlier: Path, repeats: int) -> Iterator[Result]:
    """Yield the pairs of units a second whose detections are worked out, here and in release 0.2.0."""
    baseline = (ROOT / "benchmarks" / "baselines" / "detection.txt").read_text(encoding="utf-8")
    for folder in (home, earlier):
        run(folder, *ANNEX, "init")
    rounds = [
        [float(run(home, "-m", "benchmarks.detection").output), float(run(earlier, "-c", baseline).output)]
        for _ in range(repeats)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield Result("Detection", "release 0.2.0", ours, theirs, "pairs a second", at_least=10)


def memory(usual: Path, large: Path, earlier: Path) -> Iterator[Result]:
    """Each command runs once, as memory hardly varies. `large` and `earlier` have ten times the ships."""
    work = "Peak memory of {}, ten times the ships".format
    sizes = [export(home).megabytes for home in (large, usual)]
    yield Result(work("an export"), "the usual size", sizes[0], sizes[1], "MB", at_most=2)
    export(earlier)
    for name, command in [("an import", import_afresh), ("the book", book)]:
        ours, theirs = (command(home).megabytes for home in (large, earlier))
        yield Result(work(name), EARLIER, ours, theirs, "MB", at_most=0.5)


def starting(ours: Path, earlier: Path, repeats: int) -> Iterator[Result]:
    def first_start(home: Path) -> Cost:
        shutil.rmtree(home, ignore_errors=True)
        return run(home, *ANNEX, "init")

    sides = [partial(first_start, home) for home in (ours, earlier)]
    _medians(1, *sides)  # Python compiles its modules once.
    now, then = _medians(2 * repeats + 1, *sides)
    yield Result("First start", EARLIER, now.seconds, then.seconds, "s", at_most=1)


def growing(ours: Path, earlier: Path) -> Iterator[Result]:
    def growth(home: Path) -> float:
        return float(run(home, "-c", (ROOT / "benchmarks" / "history.py").read_text()).output) / 2**20

    work = "Growth of the database over 30 rule-table edits, 2,000 ships"
    yield Result(work, EARLIER, growth(ours), growth(earlier), "MB", at_most=0.25)
