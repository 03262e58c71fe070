"""Matching a draft to its record: one that exists, one that was retired, or a new one that needs a key."""

from collections.abc import Iterator, Sequence
from itertools import count

from annexes.models import Name
from annexes.problems import Advice, Kind
from annexes.writing.catalog import Catalog
from annexes.writing.duplicates import find_likely_duplicate
from annexes.writing.entry import DraftEntry
from annexes.writing.name_index import KnownName, best_ranked, without_class
from annexes.writing.nationless import GENERIC, lacks_nation, make_generic
from annexes.writing.ship_types import entered_type, filter_by_type
from rules.errors import quoted
from rules.messages import Message, Term
from rules.names import KEY_LENGTH, fold, slug
from rules.records import Record
from rules.references import Reference


def identify(entry: DraftEntry, catalog: Catalog, same: Sequence[str] = ()) -> None:
    """Set `entry.key` to a matching record's key or a new one, and index its names, or add an error.

    Its nation must be a key already. `same` lists the names to take as their likely duplicates.
    """
    values = entry.values
    if "cells" in values and values.get("name") in catalog.index("tables").live:
        values["key"] = values.pop("name")
    if f"{entry.collection.name}/{values.get('key')}" in catalog.off_limits:
        entry.error(("key",), "That key is not free. Give another, or leave it out.")
    elif "key" in values:
        entry.key = values["key"]
    elif "name" not in values:
        entry.report_missing("name")
    elif not any(error.path in [("nation",), ("key",)] for error in entry.errors):
        if _refuse_if_in_other_annex(entry, catalog):
            return
        entry.key = _key_by_name(entry, catalog, same)
    if entry.key is None:
        return
    before = catalog.before(entry.reference) if "key" in values else None
    if before and all(values.get(name, before[name]) == before[name] for name in ("name", "aliases")):
        return
    index = catalog.index(entry.collection.name)
    known = index.live.get(entry.key)
    if known is None and "key" in values and "name" in values:
        _add_namesake_notice(entry, _filter_by_nation(entry, index.named(values["name"])))
    identity = {"name": known.text, "nation": known.nation, "type": known.type} if known else {}
    identity |= {name: value for name, value in values.items() if value}
    if "name" in identity:
        index.add(identity | {"key": entry.key})


def _refuse_if_in_other_annex(entry: DraftEntry, catalog: Catalog) -> bool:
    """Add an error and return True if the draft's collection was a guess, and only another has its name."""
    name = entry.values["name"]

    def has_namesake(collection: str) -> bool:
        """Return True if the collection has a record of this name that fits the draft's nation."""
        return bool(_filter_by_nation(entry, catalog.index(collection).named(name)))

    other = next(filter(has_namesake, entry.draft.also_fits), None)
    if not other or has_namesake(entry.collection.name):
        return False
    advice = f"Add the line Annex: {other} if it is, or Annex: {entry.collection.name} if it is new."
    entry.error(("name",), f"{quoted(name)} is already among the {other}, and this may be the same. {advice}")
    return True


def _key_by_name(entry: DraftEntry, catalog: Catalog, same: Sequence[str]) -> str | None:
    """Return the key of the record with the draft's name, or a retired or new key, or None on an error.

    A match removes the name from the entry's values. Otherwise it sets `entry.key`, and notes any likely
    duplicate or namesakes.
    """
    name, index = entry.values["name"], catalog.index(entry.collection.name)
    namesakes = index.named(name)
    candidates = _filter_by_nation(entry, namesakes)
    fitting = best_ranked(filter_by_type(entry, candidates, catalog))
    if len(fitting) > 1:
        keys = ", ".join(sorted(known.key for known in fitting))
        text = f"{quoted(name)} fits several {entry.collection.name}: {keys}. Give the key of one."
        entry.error(("name",), text)
        return None
    if fitting:
        # Only a draft with a key renames: this one may hold an alias, or another spelling.
        del entry.values["name"]
        return fitting[0].key
    twin = find_likely_duplicate(entry, catalog)
    if twin and fold(name) in map(fold, same):
        _take_as_same(entry, twin)
        return str(twin["key"])
    if lacks_nation(entry) and not make_generic(entry, candidates, catalog):
        return None
    entry.key = _unused_key(entry, catalog)
    if twin:
        _add_duplicate_warning(entry, twin)
    elif entry.collection.is_platform:
        # Knox-class may well be Knox, but only the user can say so.
        alike = [*namesakes, *index.named(without_class(name) or "")]
        alike = _filter_candidates(alike, entry.values["nation"])
        _add_namesake_notice(entry, list({known.key: known for known in alike}.values()))
    else:
        _add_namesake_notice(entry, namesakes)
    return entry.key


def _take_as_same(entry: DraftEntry, twin: Record) -> None:
    """Turn the entry's name into an alias of the stored record, so that the next import finds it too."""
    name = entry.values.pop("name")
    if fold(name) != fold(twin["name"]):
        entry.values["aliases"] = [*twin["aliases"], *entry.values.get("aliases", ()), name]
    if twin["nation"] == GENERIC:
        # Generic only stood in for the nation that --default now gives.
        entry.draft.defaulted -= {"nation"}


def _add_duplicate_warning(entry: DraftEntry, twin: Record) -> None:
    """Add a warning that the entry's new record may be this stored one, with the offer to take it so."""
    name, reference = entry.values["name"], Reference.of(entry.collection.name, twin["key"])
    label = Term(f"{twin['name']} ({reference})", reference)
    text = Message("{} is entered as a new record, but may be the same as {}.", quoted(name), label)
    entry.notice(("name",), text, Kind.DUPLICATE, Advice.TAKE_AS_SAME, name=name, twin=twin["name"])


def _unused_key(entry: DraftEntry, catalog: Catalog) -> str:
    """Return the key of a deleted record that the draft brings back, or else one that was never used."""
    index = catalog.index(entry.collection.name)
    not_live = index.named(entry.values["name"], retired=True)
    retired = [known for known in not_live if known.rank == Name.Rank.NAME and known.retired]
    if revived := filter_by_type(entry, _filter_by_nation(entry, retired), catalog):
        return min(known.key for known in revived)
    unused = (key for key in _possible_keys(entry) if key not in index.taken)
    return next(key for key in unused if f"{entry.collection.name}/{key}" not in catalog.off_limits)


def _filter_by_nation(entry: DraftEntry, namesakes: list[KnownName]) -> list[KnownName]:
    """Keep the namesakes that fit the draft's nation, leaving out short names (Knox for Knox-class)."""
    named = [known for known in namesakes if known.rank != Name.Rank.SHORT]
    return _filter_candidates(named, entry.values.get("nation"))


def _filter_candidates(candidates: list[KnownName], nation: str | None) -> list[KnownName]:
    """Keep the candidates of this nation, or else those that have none. None keeps all."""
    if nation is None:
        return candidates
    same = [known for known in candidates if known.nation == nation]
    return same or [known for known in candidates if known.nation is None]


def _possible_keys(entry: DraftEntry) -> Iterator[str]:
    """Yield the keys to try for a new record: a clash gets the type, then the year, then a number."""
    values = entry.values
    key = slug(values["name"])
    if entry.collection.is_platform:
        key = _join_key(values["nation"], key)
    yield key
    for suffix in (slug(entered_type(entry)), values.get("in_service_year")):
        if suffix:
            key = _join_key(key, str(suffix))
            yield key
    yield from (f"{key}-{number}" for number in count(2))


def _join_key(first: str, second: str) -> str:
    """Join two parts of a key with a hyphen, cut short enough to leave room for a number."""
    return f"{first}-{second}"[: KEY_LENGTH - 8].rstrip("-")


def _add_namesake_notice(entry: DraftEntry, namesakes: list[KnownName]) -> None:
    """Add a notice that the entry is a different record from these with its name, if there are any."""
    if namesakes:
        labels = [f"{known.key} ({known.type})" if known.type else known.key for known in namesakes[:5]]
        name = quoted(entry.values["name"])
        message = f"{name} is entered as {entry.key}, a different record from {', '.join(labels)}."
        entry.notice(("name",), message, Kind.NAMESAKE)
