"""Matching a draft to its record: one that exists, one that was retired, or a new one that needs a key."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, count

from annexes.drafts import Scope
from annexes.models import Name
from annexes.problems import Advice, Kind
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry
from annexes.writing.name_index import KnownName, best_ranked, without_class
from rules.collections import CARRIED
from rules.errors import quoted
from rules.names import KEY_LENGTH, fold, slug
from rules.ship_types import type_of


def identify(entry: DraftEntry, catalog: Catalog, same: Sequence[str] = ()) -> None:
    """Set `entry.key` to a matching record's key or a new one, and index its names, or add an error.

    Its nation must be a key already. `same` lists the names to take as their likely duplicates.
    """
    values = entry.values
    if "cells" in values and values.get("name") in catalog.index("tables").live:
        values["key"] = values.pop("name")
    if "key" in values:
        entry.key = values["key"]
    elif "name" not in values:
        entry.report_missing("name")
    elif not any(error.path in [("nation",), ("key",)] for error in entry.errors):
        if _refuse_if_in_other_annex(entry, catalog):
            return
        entry.key = _match_duplicate(entry, catalog, same) or _key_by_name(entry, catalog)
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


def _match_duplicate(entry: DraftEntry, catalog: Catalog, same: Sequence[str]) -> str | None:
    """Return the key of the weapon or sensor that a file's new name probably means, if it is in `same`.

    The name, such as SS-N-2C Styx, then becomes an alias. Otherwise return None, with a notice if one fits.
    """
    name, index = entry.values["name"], catalog.index(entry.collection.name)
    words = re.split(r"[\s()]+", name.strip("() "))[:6]
    if entry.collection.name not in CARRIED or not entry.draft.place.file or index.named(name):
        return None
    spans = [" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]
    spans.sort(key=len, reverse=True)
    nation = entry.values.get("nation") if entry.collection.is_platform else None
    namesakes = (index.named(span) for span in spans if len(span) > 3)
    matches = [known for named in namesakes for known in _filter_candidates(named, "nation", nation)]
    # A record's own name says more than a family's alias, such as Styx.
    matches.sort(key=lambda known: known.rank)
    stored = (catalog.before(f"{entry.collection.name}/{known.key}") for known in matches)
    if not (twin := next(filter(None, stored), None)):
        return None
    if fold(name) not in map(fold, same):
        text = f"{quoted(name)} may be the same as {twin['name']}. What carries that one will not use this."
        entry.notice(("name",), text, Kind.DUPLICATE, Advice.TAKE_AS_SAME, name=name, twin=twin["name"])
        return None
    entry.values["aliases"] = [*twin["aliases"], *entry.values.get("aliases", ()), entry.values.pop("name")]
    return str(twin["key"])


def _key_by_name(entry: DraftEntry, catalog: Catalog) -> str | None:
    """Return the key of the record with the draft's name, or a retired or new key, or None on an error.

    A match removes the name from the entry's values. Otherwise it sets `entry.key`, and notes any namesakes.
    """
    name, index = entry.values["name"], catalog.index(entry.collection.name)
    namesakes = index.named(name)
    candidates = _filter_by_nation(entry, namesakes)
    fitting = best_ranked(_filter_by_type(entry, candidates))
    if len(fitting) > 1:
        keys = ", ".join(sorted(known.key for known in fitting))
        text = f"{quoted(name)} fits several {entry.collection.name}: {keys}. Give the key of one."
        entry.error(("name",), text)
        return None
    if fitting:
        # Only a draft with a key renames: this one may hold an alias, or another spelling.
        del entry.values["name"]
        return fitting[0].key
    if entry.collection.is_platform and not entry.values.get("nation"):
        entry.report_missing("nation")
        return None
    not_live = index.named(name, retired=True)
    retired = [known for known in not_live if known.rank == Name.Rank.NAME and known.retired]
    if revived := sorted(known.key for known in _filter_by_type(entry, _filter_by_nation(entry, retired))):
        entry.key = revived[0]
    else:
        entry.key = next(key for key in _possible_keys(entry) if key not in index.taken)
    if entry.collection.is_platform:
        # Knox-class may well be Knox, but only the user can say so.
        alike = [*namesakes, *index.named(without_class(name) or "")]
        alike = _filter_candidates(alike, "nation", entry.values["nation"])
        namesakes = list({known.key: known for known in alike}.values())
    _add_namesake_notice(entry, namesakes)
    return entry.key


def _filter_by_nation(entry: DraftEntry, namesakes: list[KnownName]) -> list[KnownName]:
    """Keep the namesakes that fit the draft's nation, leaving out short names (Knox for Knox-class)."""
    named = [known for known in namesakes if known.rank != Name.Rank.SHORT]
    return _filter_candidates(named, "nation", entry.values.get("nation"))


def _filter_by_type(entry: DraftEntry, candidates: list[KnownName]) -> list[KnownName]:
    """Keep the candidates that fit the draft's type, which for an article may be a loose fit."""
    matches = _filter_candidates(candidates, "type", entry.values.get("type"))
    if entry.draft.scope is not Scope.FILL or matches:
        return matches
    # An article says frigate where the catalog says FFG. Only a submarine and a surface ship are surely two.
    is_submarine = _is_submarine(entry.values.get("type"))
    return [known for known in candidates if _is_submarine(known.type) == is_submarine]


def _is_submarine(type_code: str | None) -> bool:
    ship_type = type_of(type_code or "")
    return ship_type is not None and ship_type.category == "submarine"


def _filter_candidates(candidates: list[KnownName], attribute: str, value: str | None) -> list[KnownName]:
    """Keep the candidates whose attribute is `value`, or else those where it is blank. None keeps all."""
    if value is None:
        return candidates
    same = [known for known in candidates if getattr(known, attribute) == value]
    return same or [known for known in candidates if getattr(known, attribute) is None]


def _possible_keys(entry: DraftEntry) -> Iterator[str]:
    """Yield the keys to try for a new record: a clash gets the type, then the year, then a number."""
    values = entry.values
    key = slug(values["name"])
    if entry.collection.is_platform:
        key = _join_key(values["nation"], key)
    yield key
    for suffix in (slug(values.get("type") or ""), values.get("in_service_year")):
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
