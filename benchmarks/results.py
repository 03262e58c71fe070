"""One run's measurements, and the table that sums up several runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

HEADING = "| Work | Ours | Beside | Theirs | Ratio | Target |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Result:
    """One measurement, with its baseline from the same run and the bound on their ratio, if it has them."""

    work: str
    unit: str
    ours: float
    beside: str = ""
    theirs: float = 0
    at_least: float | None = None
    at_most: float | None = None


def format_row(runs: Sequence[Result]) -> str:
    """Return the table's row for several runs of one measurement. The median ratio decides the target."""
    first, ours = runs[0], [run.ours for run in runs]
    if not first.beside:
        return f"| {first.work} | {_format_spread(ours, f' {first.unit}')} | | | | |"
    ratios = [run.ours / run.theirs for run in runs]
    verdict = ""
    if first.at_least:
        verdict = f"at least {first.at_least}: {'met' if median(ratios) >= first.at_least else 'missed'}"
    elif first.at_most:
        verdict = f"at most {first.at_most}: {'met' if median(ratios) <= first.at_most else 'missed'}"
    our_median = f"{_format_rounded(median(ours))} {first.unit}"
    their_median = f"{_format_rounded(median(run.theirs for run in runs))} {first.unit}"
    cells = [first.work, our_median, first.beside, their_median, _format_spread(ratios), verdict]
    return f"| {' | '.join(cells)} |"


def _format_spread(values: Sequence[float], suffix: str = "") -> str:
    """Return the median, and after it the range if there are several values."""
    span = f" ({_format_rounded(min(values))} to {_format_rounded(max(values))})" if len(values) > 1 else ""
    return f"{_format_rounded(median(values))}{suffix}{span}"


def _format_rounded(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
