"""Which printouts differ between two states of the catalog. Each is laid out as it was and as it is."""

from collections.abc import Container, Mapping
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import orjson

import rules
from annexes.reading import page_limits
from annexes.reading.print_request import GAME_SYSTEMS, HARPOON
from annexes.reading.secrecy import View
from annexes.schema.collections import with_dependencies
from annexes.store import documents, rows
from annexes.store.documents import Stamp, references_of
from rules.collections import PLATFORMS, RULE_DATA
from rules.records import Record
from rules.references import Reference

if TYPE_CHECKING:
    import pdf

MOST_LAID_OUT = 100
"""How many printouts are compared for a write that is not saved yet."""

_BATCH = 200
_PRINTED = (*PLATFORMS, "forces")

Changed = frozenset[Reference]


class Reprint(NamedTuple):
    """The name of a record to print again, and the game systems in which its printout differs."""

    name: str
    systems: tuple[str, ...]

    def label(self, *notes: str) -> str:
        """Return the name, followed by its games (unless only Harpoon) and the notes."""
        games = [] if self.systems == (HARPOON,) else [GAME_SYSTEMS[system] for system in self.systems]
        return f"{self.name} ({', '.join([*games, *notes])})" if games or notes else self.name


class PendingReprints(NamedTuple):
    """What a write would have people print again."""

    sheets: dict[Reference, Reprint]
    cards: list[str]
    """The game systems whose reference cards would differ."""

    unchecked: list[Reference]
    """The further records that use what changes, and that were not laid out."""


def card_label(system: str) -> str:
    return f"Reference card ({GAME_SYSTEMS[system]})"


def changed_sheets(changed: Changed, start: View, end: View, *, editor: bool) -> dict[Reference, Reprint]:
    """Return each ship, aircraft and force that prints differently, and in which game systems."""
    stamp, public = documents.stamp(), (View(at=start.at), View(at=end.at))
    # Ships and aircraft are the same for every viewer, so errata with and without secrets share that work.
    platforms = _find_reprints(stamp, tuple(PLATFORMS), changed - public[1].hidden_records(), *public, editor)
    return platforms | _find_reprints(stamp, ("forces",), changed, start, end, editor)


def changed_cards(changed: Changed, start: View, end: View, *, editor: bool) -> list[str]:
    """Return the game systems whose reference cards differ, or [] at once if no rule data changed."""
    if not _has_rule_data(changed):
        return []
    page_limits.take_shares(len(GAME_SYSTEMS), editor=editor)
    return _differing_cards(documents.tables(start.at), documents.tables(end.at))


def pending_reprints(view: View, unsaved: Mapping[Reference, str]) -> PendingReprints:
    """Return the printouts that would differ if these documents, given as JSON, were saved now."""
    import pdf

    page_limits.take_shares(MOST_LAID_OUT, editor=view.viewer.is_editor)
    suspects = _suspects(view, frozenset(unsaved))
    checked = suspects[:MOST_LAID_OUT]
    old = _fetch_with_referenced(view, checked)
    edited: dict[str, Record] = {reference: orjson.loads(body) for reference, body in unsaved.items()}
    new = old | documents.fetch_related(edited) | edited
    tables = documents.tables(), documents.tables(unsaved=unsaved)
    jobs = pdf.Job(old, tables[0]), pdf.Job(new, tables[1])
    sheets = {subject: reprint for subject in checked if (reprint := _compare_printouts(*jobs, subject))}
    cards = _differing_cards(*tables) if _has_rule_data(frozenset(unsaved)) else []
    return PendingReprints(sheets, cards, suspects[MOST_LAID_OUT:])


def _suspects(view: View, changed: Changed) -> list[Reference]:
    """Return the visible ships, aircraft and forces that may print differently, the changed ones first."""
    reached, level = set(changed), set(changed)
    while level := rows.users(level) - reached:
        reached |= level
    if _has_rule_data(changed):
        reached |= references_of(view.rows().filter(collection__in=_PRINTED))
    printed = view.filter_visible(reference for reference in reached if reference.collection in _PRINTED)
    return sorted(printed, key=lambda name: (name not in changed, name.collection == "forces", name))


def _differing_cards(before: rules.Tables, after: rules.Tables) -> list[str]:
    import pdf  # It is slow to load.
    from pdf.printouts import card_needs_reprinting

    jobs = pdf.Job({}, before), pdf.Job({}, after)
    return [system for system in GAME_SYSTEMS if card_needs_reprinting(*jobs, system)]


def _compare_printouts(before: "pdf.Job", after: "pdf.Job", subject: Reference) -> Reprint | None:
    """Return the record's name and the game systems in which it prints differently, or None if none."""
    from pdf.printouts import needs_reprinting

    candidates = _systems_to_compare(subject, before.documents)
    systems = tuple(system for system in candidates if needs_reprinting(before, after, subject, system))
    return Reprint(after.documents[subject]["name"], systems) if systems else None


def _systems_to_compare(subject: Reference, earlier: Container[str]) -> list[str]:
    """Return every game system, or for a new record only Harpoon, since it has no card to replace."""
    return list(GAME_SYSTEMS) if subject in earlier else [HARPOON]


def _has_rule_data(changed: Changed) -> bool:
    """Return True if a rule table, a conversion or an environment record is among those changed."""
    return any(reference.collection in RULE_DATA for reference in changed)


@lru_cache(maxsize=8)
def _find_reprints(
    stamp: Stamp, collections: tuple[str, ...], changed: Changed, start: View, end: View, editor: bool
) -> dict[Reference, Reprint]:
    """Return the records of these collections whose printouts differ between the two views.

    The answer is cached for these views until the next change, which `stamp` stands for.
    """
    import pdf

    if not changed:
        return {}
    rules_changed = _has_rule_data(changed)
    subjects = sorted(references_of(end.rows().filter(collection__in=collections)))
    differing, layouts = {}, 0
    take_shares = partial(page_limits.take_shares, editor=editor)
    for first in range(0, len(subjects), _BATCH):
        take_shares(layouts)
        batch = subjects[first : first + _BATCH]
        new = _fetch_with_referenced(end, batch)
        suspects = [
            subject
            for subject in batch
            if rules_changed or not with_dependencies([subject], new).isdisjoint(changed)
        ]
        old = _fetch_with_referenced(start, suspects)
        old_job = pdf.Job(old, documents.tables(start.at), check_length=take_shares)
        new_job = pdf.Job(new, documents.tables(end.at), check_length=take_shares)
        for subject in suspects:
            layouts += len(_systems_to_compare(subject, old))
            take_shares(layouts)
            if reprint := _compare_printouts(old_job, new_job, subject):
                differing[subject] = reprint
    return differing


def _fetch_with_referenced(view: View, subjects: list[Reference]) -> dict[str, Record]:
    fetched = view.fetch(subjects)
    return fetched | documents.fetch_related(fetched, view.at)
