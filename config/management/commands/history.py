from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from annexes.models import Change
from annexes.problems import AnnexError
from annexes.reading import Edit, Reader
from config import console, terminal
from config.command import AnnexCommand, add_reader_arguments, reader_for
from rules.display import display_value

RECORDS_SHOWN = 10
"""Of each change in a list of changes."""


@dataclass(frozen=True)
class Report:
    """A change, those of its edits that are shown, and how many of each kind it has in all."""

    change: Change
    edits: list[Edit]
    counts: dict[str, int]


class Command(AnnexCommand):
    help = "Show who changed what, when and why, field by field."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", metavar="NAME", nargs="*", help="only this record, which may be a deleted one")
        add("--change", metavar="N", type=int, help="all of this one change")
        add(
            "--limit",
            metavar="N",
            type=int,
            default=20,
            help="the latest N changes: 20 unless told, 0 for all",
        )
        add("--json", action="store_true", help="print JSON")
        add_reader_arguments(parser)

    def run(self, options: Namespace) -> None:
        if not 0 <= options.limit <= 10**9:
            raise AnnexError("--limit must be a number of changes, or 0 for all.")
        if options.name and options.change is not None:
            raise AnnexError("Give a name or --change, not both.")
        with reader_for(options).snapshot() as reader:
            # One more than is shown tells whether there are more.
            reports = _load_reports(reader, options, options.limit + 1 if options.limit else None)
            released = defaultdict(list)
            for release in reader.releases():
                released[release.change].append(release.name)
        listed = reports[: options.limit or None]
        if options.json:
            console.print_json([_as_dict(report, released[report.change.number]) for report in listed])
        else:
            texts = ("\n".join(_report_lines(report, released[report.change.number])) for report in listed)
            print(*texts, sep="\n\n")
        if len(reports) > len(listed):
            console.say("There are earlier changes. --limit 0 shows all.")


def _load_reports(reader: Reader, options: Namespace, limit: int | None) -> list[Report]:
    """Return the reports of the named record, of `--change`, or else of the latest changes."""
    history, is_one = reader.history, options.change is not None
    if options.name:
        edits = history.record_edits(reader.find(" ".join(options.name), retired=True), limit)
        return [Report(edit.change, [edit], {}) for edit in edits]
    changes = (
        [history.change(options.change)] if is_one else history.changes(history.change_numbers()[:limit])
    )
    records = None if is_one or options.json else RECORDS_SHOWN
    return [
        Report(
            change,
            history.change_edits(change.number, records),
            history.action_counts([change.number])[change.number],
        )
        for change in changes
    ]


def _report_lines(report: Report, released: list[str]) -> Iterator[str]:
    """Yield a change's heading, message and edits. `released` names the releases made at that change."""
    change = report.change
    author = display_value(change.author or "Harpoon Annex")
    heading = f"Change {change.number}, {change.at:%Y-%m-%d %H:%M} UTC, by {author}"
    if change.suggested_by:
        heading += f", suggested by {display_value(change.suggested_by)}"
    yield heading + "".join(f" (release {name})" for name in released)
    yield from (f"  {line}".rstrip() for line in change.message.splitlines())
    for edit in report.edits:
        yield from (f"  {line}" for line in terminal.comparison_lines(edit.comparison()))
    if sum(report.counts.values()) > len(report.edits):
        counts = ", ".join(f"{count:,} {action}" for action, count in report.counts.items())
        yield f"  ... in all {counts}. `annex history --change {change.number}` shows them."


def _as_dict(report: Report, released: list[str]) -> dict[str, object]:
    """Return a change and its edits for `--json`. `released` names the releases made at that change."""
    change = report.change
    return {
        "change": change.number,
        "at": change.at,
        "author": change.author,
        "suggested_by": change.suggested_by or None,
        "message": change.message,
        "releases": released,
        "records": [edit.comparison().as_dict() for edit in report.edits],
    }
