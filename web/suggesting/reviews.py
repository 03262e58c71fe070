"""A suggestion as its page shows it."""

from dataclasses import dataclass, field
from functools import lru_cache

from annexes.fields import Number
from annexes.problems import Refused, Remark
from annexes.reading import Reader, Stamp
from annexes.reading.difference_text import RecordDiff, format_diffs
from annexes.reading.reprints import card_label
from annexes.schema.collections import COLLECTIONS
from annexes.schema.parts import Labels
from annexes.viewers import Viewer
from annexes.writing import three_way
from rules import words
from rules.records.common_fields import PROVENANCE
from rules.references import Reference
from suggestions import merging, reviewing
from suggestions.models import Suggestion
from web.editing import builders, conflicts
from web.presenting.changes import EffectDiffs, format_effects

MOST_NAMED = 100


@dataclass(frozen=True)
class Review:
    """What accepting a suggestion would do now, or what stands in the way."""

    errors: list[Remark] = field(default_factory=list)
    clashes: list[conflicts.FormConflict] = field(default_factory=list)
    effects: EffectDiffs | None = None
    notices: list[Remark] = field(default_factory=list)
    sheets: list[tuple[Reference, str]] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    unchecked: int = 0
    """How many more ships, aircraft and forces may print differently."""

    unchecked_names: list[tuple[Reference, str]] = field(default_factory=list)


def review(suggestion: Suggestion, reader: Reader) -> Review:
    """Try a waiting suggestion against the catalog as it is now."""
    return _cached_review(reader.stamp(), suggestion, reader.viewer)


@lru_cache(maxsize=32)
def _cached_review(stamp: Stamp, suggestion: Suggestion, viewer: Viewer) -> Review:
    """Return the review. It is cached until the next change, which `stamp` stands for."""
    reader, clashes = Reader(viewer), []
    try:
        merge = merging.merge_with_current(suggestion, reader)
        clashes = format_clashes(merge)
        outcome = reviewing.try_accepting(suggestion, merge, reader)
    except Refused as refused:
        return Review(refused.errors, clashes)
    reprints = reader.pending_reprints(outcome.effects)
    return Review(
        clashes=clashes,
        effects=format_effects(outcome.effects, reader),
        notices=outcome.notices,
        sheets=[(reference, sheet.label()) for reference, sheet in reprints.sheets.items()],
        cards=[card_label(system) for system in reprints.cards],
        unchecked=len(reprints.unchecked),
        unchecked_names=sorted(reader.names(reprints.unchecked[:MOST_NAMED]).items()),
    )


def labels_of(merge: merging.Merge) -> Labels:
    """Return the names of all that the merge's records refer to. What is new goes by its name already."""
    collection, records = merge.proposal.collection, (merge.base, merge.current, merge.suggested)
    stored = builders.labels_for(collection, *records).documents
    used = {
        str(reference): {"name": reference.key}
        for record in records
        for reference in collection.references(record)
    }
    return Labels({**used, **stored})


def format_clashes(merge: merging.Merge) -> list[conflicts.FormConflict]:
    """Return the merge's conflicts as the edit form shows them."""
    versions, proposal = (merge.base, merge.current, merge.suggested), merge.proposal
    labels = labels_of(merge)
    return [
        conflicts.format_conflict(proposal.collection, conflict, versions, proposal.record, labels)
        for conflict in merge.conflicts
    ]


def as_suggested(suggestion: Suggestion, reader: Reader) -> RecordDiff:
    """Return what the suggestion's author changed, as text."""
    record = merging.stored_proposal(suggestion).record
    used = {reference: reference.key for reference in COLLECTIONS[suggestion.collection].references(record)}
    unsaved = {str(reference): name for reference, name in (used | reader.names(used)).items()}
    return format_diffs([merging.compare_with_base(suggestion, reader)], reader.names, unsaved)[0]


def confirmed_figures(suggestion: Suggestion, reader: Reader) -> list[str]:
    """Return the label and value of each estimate that the suggestion confirms as it stands."""
    base, record = merging.base_record(suggestion, reader), merging.stored_proposal(suggestion).record
    fields, changed = COLLECTIONS[suggestion.collection].fields, three_way.changed_fields(base, record)
    names = [name for name in base["estimated"] if name not in (*record["estimated"], *changed)]
    return [
        f"{fields[name].label} {words.format_figure(base[name], fields[name].unit)}"
        if isinstance(fields[name], Number)
        else fields[name].label
        for name in names
    ]


def as_saved(suggestion: Suggestion, reader: Reader) -> tuple[RecordDiff | None, bool]:
    """Return what accepting the suggestion did to its record, and whether any of that has changed since."""
    edits = reader.history.record_edits(suggestion.reference) if suggestion.change else []
    edit = next((edit for edit in edits if edit.change.number == suggestion.change), None)
    if edit is None:
        return None, False
    (before, after), (_, now) = edit.records(), edits[0].records()
    written = three_way.changed_fields(before, after) if before and after else []
    is_undone = (
        now is None
        or after is None
        or not set(written).difference(PROVENANCE).isdisjoint(three_way.changed_fields(after, now))
    )
    return format_diffs([edit.comparison()], reader.names)[0], is_undone
