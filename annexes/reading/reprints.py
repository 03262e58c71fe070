"""Which printouts differ between two states of the catalog. Each is laid out as it was and as it is."""

from functools import lru_cache
from typing import NamedTuple

from annexes.reading import page_limits
from annexes.reading.print_request import GAME_SYSTEMS, HARPOON
from annexes.reading.secrecy import View
from annexes.schema.collections import with_all_they_use
from annexes.store import documents
from rules.collections import PLATFORMS, RULE_DATA
from rules.references import Reference

_BATCH = 200

Changed = frozenset[Reference]


class Reprint(NamedTuple):
    name: str
    systems: tuple[str, ...]


def changed_sheets(changed: Changed, start: View, end: View, *, editor: bool) -> dict[Reference, Reprint]:
    """Return each ship, aircraft and force that prints differently, and in which game systems."""
    stamp, public = documents.stamp(), (View(at=start.at), View(at=end.at))
    # Ships and aircraft are the same for every viewer, so errata with and without secrets share that work.
    platforms = _compare(stamp, tuple(PLATFORMS), changed - public[1].hidden(), *public, editor)
    return platforms | _compare(stamp, ("forces",), changed, start, end, editor)


def changed_cards(changed: Changed, start: View, end: View, *, editor: bool) -> list[str]:
    """Return the game systems whose reference cards differ."""
    import pdf  # It is slow to load.
    from pdf.choosing import ink_of_card

    if not _has_rule_data(changed):
        return []
    page_limits.take_shares(len(GAME_SYSTEMS), editor=editor)
    was, now = (pdf.Job({}, documents.tables(view.at)) for view in (start, end))
    return [key for key in GAME_SYSTEMS if ink_of_card(was, key) != ink_of_card(now, key)]


def _has_rule_data(changed: Changed) -> bool:
    return any(reference.collection in RULE_DATA for reference in changed)


@lru_cache(maxsize=8)
def _compare(
    stamp: documents.Stamp,
    collections: tuple[str, ...],
    changed: Changed,
    start: View,
    end: View,
    editor: bool,
) -> dict[Reference, Reprint]:
    """Compare whatever the changes could reach in these collections.

    The answer is cached for these views until the next change, which `stamp` stands for.
    """
    import pdf
    from pdf.choosing import ink_of

    if not changed:
        return {}
    rules_changed = _has_rule_data(changed)
    rows = end.rows().filter(collection__in=collections).values_list("collection", "key")
    subjects = sorted(Reference.of(*row) for row in rows)
    differing, layouts = {}, 0
    for first in range(0, len(subjects), _BATCH):
        page_limits.take_shares(layouts, editor=editor)
        batch = subjects[first : first + _BATCH]
        new = _material(end, batch)
        suspects = [
            subject
            for subject in batch
            if rules_changed or not changed.isdisjoint(with_all_they_use([subject], new))
        ]
        old = _material(start, suspects)
        was, now = pdf.Job(old, documents.tables(start.at)), pdf.Job(new, documents.tables(end.at))
        for subject in suspects:
            layouts += len(GAME_SYSTEMS)
            page_limits.take_shares(layouts, editor=editor)
            if subject not in old:
                # It has no earlier card to replace, so one sheet stands for the new record.
                systems = [HARPOON] if ink_of(now, subject, HARPOON) else []
            else:
                systems = [
                    key
                    for key in GAME_SYSTEMS
                    if ink_of(now, subject, key) not in ([], ink_of(was, subject, key))
                ]
            if systems:
                differing[subject] = Reprint(new[subject]["name"], tuple(systems))
    return differing


def _material(view: View, subjects: list[Reference]) -> documents.Documents:
    found = view.fetch(subjects)
    return found | documents.referred_to(found, view.at)
