"""An import from end to end: read the files, then write their records or report every error."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from annexes import importing
from annexes.importing.articles.line_report import Question
from annexes.importing.articles.matching import Matcher
from annexes.importing.articles.weapon_list import ask_again
from annexes.notation.system_keywords import caliber_mm
from annexes.problems import Advice, Place, Refused, Remark, group_by_cause
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.viewers import OPERATOR, Viewer
from annexes.writing import Outcome, Policy, apply
from annexes.writing.catalog import Catalog
from rules.collections import CARRIED
from rules.records import Record
from rules.references import Reference
from rules.unsettled import unsettled_lines

_SAMPLE_OF_CARRIERS = 40


def import_files(
    files: Sequence[importing.Input],
    options: importing.Options,
    policy: Policy,
    *,
    message: str = "",
    author: Viewer = OPERATOR,
) -> Outcome:
    """Read the files and write their records as one change. Raises `Refused` with every error."""
    reading = read_files(files, replace(options, stubs=policy.create_missing))
    is_refused = reading.fatal or (bool(reading.errors) and not policy.skip_invalid)
    # A refused import still goes through the write path, as a dry run, for the errors that only it can find.
    policy = replace(policy, create_sources=True, dry_run=policy.dry_run or is_refused)
    message = message or f"Import {', '.join(file.name for file in files)}"[:500]
    message = message.encode(errors="replace").decode()
    try:
        outcome = apply(reading.drafts, message=message, author=author, policy=policy)
    except Refused as refused:
        raise _refusal([*reading.errors, *refused.errors], reading) from None
    errors = sort_remarks([*reading.errors, *outcome.skipped])
    if is_refused:
        raise _refusal(errors, reading)
    return replace(outcome, notices=sort_remarks([*reading.notices, *outcome.notices]), skipped=errors)


def read_files(files: Sequence[importing.Input], options: importing.Options) -> importing.Reading:
    """Read the files into drafts without writing. An article's words are matched against the catalog."""
    catalog = cache(_fetch_systems_and_nations)
    return importing.read_files(files, replace(options, catalog=catalog, carriers=cache(_fetch_carriers)))


def _fetch_carriers(weapon: Reference) -> list[Record]:
    """Return up to `_SAMPLE_OF_CARRIERS` of the ships that carry the weapon."""
    reader = Reader()
    ships = [user for user in reader.referrers(weapon) if user.collection == "ships"]
    return list(reader.fetch(ships[:_SAMPLE_OF_CARRIERS]).values())


def ask_about(ship: Record) -> Iterator[Question]:
    """Read each of a ship's unsettled lines again, against today's catalog, and yield its question."""
    if lines := unsettled_lines(ship["remarks"]):
        matcher = Matcher(_fetch_systems_and_nations(), cache(_fetch_carriers))
        yield from (ask_again(line, ship, matcher) for line in lines)


def suggest_systems(stubs: Iterable[tuple[str, str]]) -> list[str]:
    """Return, for each (collection, unknown name), a "Did you mean" sentence with systems like it, or ""."""
    catalog = Catalog()
    # The collection of a name with no caliber is only a guess.
    return [
        catalog.hint(name, (collection,) if caliber_mm(name) else tuple(CARRIED))
        for collection, name in stubs
    ]


def _fetch_systems_and_nations() -> dict[str, Record]:
    return Reader().fetch_all([*CARRIED, "nations"])


def _refusal(errors: Sequence[Remark], reading: importing.Reading) -> Refused:
    """Return a `Refused` with one error for each cause, and a hint for each sheet whose annex was a guess."""
    doubtful = {survey.place: survey.collection for survey in reading.surveys if survey.doubtful}
    remarks = []
    for error in group_by_cause(sort_remarks(errors)):
        sheet = Place(error.place.file, error.place.sheet)
        if guess := doubtful.pop(sheet, None):
            annexes = ", ".join(COLLECTIONS)
            text = f"It was read as {guess}, which is only a guess. It may list any of: {annexes}."
            remarks.append(Remark(text, sheet, advice=Advice.SAY_ANNEX))
        remarks.append(error)
    return Refused(remarks)


def sort_remarks(remarks: Iterable[Remark]) -> list[Remark]:
    """Return the remarks without duplicates, sorted by file, sheet and row."""
    return sorted(dict.fromkeys(remarks), key=lambda remark: _place_sort_key(remark.place))


def _place_sort_key(place: Place) -> tuple[str, str, int]:
    return place.file, place.sheet, place.row or place.line or 0
