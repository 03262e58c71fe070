"""Which printouts differ between two states of the catalog. Each is laid out as it was and as it is."""

from functools import lru_cache, partial
from typing import NamedTuple

from annexes.reading import page_limits
from annexes.reading.print_request import GAME_SYSTEMS, HARPOON
from annexes.reading.secrecy import View
from annexes.schema.collections import with_dependencies
from annexes.store import documents
from annexes.store.documents import Stamp
from rules.collections import PLATFORMS, RULE_DATA
from rules.records import Record
from rules.references import Reference

_BATCH = 200

Changed = frozenset[Reference]


class Reprint(NamedTuple):
    """The name of a record to print again, and the game systems in which its printout differs."""

    name: str
    systems: tuple[str, ...]


def changed_sheets(changed: Changed, start: View, end: View, *, editor: bool) -> dict[Reference, Reprint]:
    """Return each ship, aircraft and force that prints differently, and in which game systems."""
    stamp, public = documents.stamp(), (View(at=start.at), View(at=end.at))
    # Ships and aircraft are the same for every viewer, so errata with and without secrets share that work.
    platforms = _find_reprints(stamp, tuple(PLATFORMS), changed - public[1].hidden_records(), *public, editor)
    return platforms | _find_reprints(stamp, ("forces",), changed, start, end, editor)


def changed_cards(changed: Changed, start: View, end: View, *, editor: bool) -> list[str]:
    """Return the game systems whose reference cards differ, or [] at once if no rule data changed."""
    import pdf  # It is slow to load.
    from pdf.printouts import card_needs_reprinting

    if not _has_rule_data(changed):
        return []
    page_limits.take_shares(len(GAME_SYSTEMS), editor=editor)
    before, after = (pdf.Job({}, documents.tables(view.at)) for view in (start, end))
    return [system for system in GAME_SYSTEMS if card_needs_reprinting(before, after, system)]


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
    from pdf.printouts import needs_reprinting

    if not changed:
        return {}
    rules_changed = _has_rule_data(changed)
    rows = end.rows().filter(collection__in=collections).values_list("collection", "key")
    subjects = sorted(Reference.of(*row) for row in rows)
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
            # A new record has no earlier card to replace, so one sheet stands for it.
            candidates = list(GAME_SYSTEMS) if subject in old else [HARPOON]
            layouts += len(candidates)
            take_shares(layouts)
            systems = [system for system in candidates if needs_reprinting(old_job, new_job, subject, system)]
            if systems:
                differing[subject] = Reprint(new[subject]["name"], tuple(systems))
    return differing


def _fetch_with_referenced(view: View, subjects: list[Reference]) -> dict[str, Record]:
    fetched = view.fetch(subjects)
    return fetched | documents.fetch_related(fetched, view.at)
