"""The starter catalog: loading it, refreshing what is untouched when a newer one ships, and deleting it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import orjson

from annexes import importing
from annexes.drafts import Draft, Scope
from annexes.models import FORMAT, Document, Shipped, State
from annexes.operations import merging
from annexes.problems import Place, Refused
from annexes.schema.collections import COLLECTIONS, collection_of, with_all_they_use
from annexes.schema.parts.base import Record
from annexes.store import bulk, documents
from annexes.store.transactions import writer
from annexes.writing import Outcome, Policy, apply, three_way
from annexes.writing.catalog import Catalog
from annexes.writing.plan import plan
from annexes.writing.write import fill_empty
from rules.collections import RULE_DATA
from rules.references import Reference

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
PROFILES = "profiles"
"""The folder whose tables add other game systems' figures to the records of the rest."""


def files(*, whole: bool = True, folder: Path = FIXTURES) -> list[Path]:
    """The rule tables and the nations, and with `whole` the catalog."""
    folders = [folder / "rules", *([folder / "catalog"] if whole else [])]
    found = [path for one in folders for path in one.rglob("*") if path.suffix in {".json", ".csv", ".txt"}]
    return [folder / "nations.csv", *sorted(found)]


def shipped(paths: Sequence[Path]) -> dict[str, Record]:
    """The records that these files make by themselves, so that their keys owe nothing to a user's data."""
    catalog = Catalog(blank=True)
    profiles = [path for path in paths if path.parent.name == PROFILES]
    _plan([path for path in paths if path not in profiles], catalog)
    bare = catalog.records()
    _plan(profiles, catalog)
    return {
        reference: _joined(reference, bare[reference], record)
        if record != bare.get(reference, record)
        else record
        for reference, record in catalog.records().items()
    }


def _plan(paths: Sequence[Path], catalog: Catalog) -> None:
    if paths:
        reading = importing.read(paths)
        entries = plan(reading.drafts, catalog, Policy())
        if errors := [*reading.errors, *(error for entry in entries for error in entry.errors)]:
            raise Refused(errors)


def _joined(reference: str, bare: Record, profiled: Record) -> Record:
    """The record with its profile row, which adds aliases and sources, and cites its own source."""
    fields = collection_of(reference).fields
    lists = {name: list(dict.fromkeys([*bare[name], *profiled[name]])) for name in ("aliases", "sources")}
    entered = [name for name, field in fields.items() if field.system and profiled[name] != bare[name]]
    credits = [source for source in profiled["sources"] if source not in bare["sources"]]
    cited = {name: {"source": source, "page": None} for name in entered for source in credits[:1]}
    return profiled | lists | {"citations": dict(sorted((cited | bare["citations"]).items()))}


def remembered() -> dict[str, Record]:
    """Each starter record of this database, as it was last shipped."""
    rows = Shipped.objects.values_list("collection", "key", "body")
    return {f"{name}/{key}": COLLECTIONS[name].record_of(orjson.loads(body)) for name, key, body in rows}


def load(paths: Sequence[Path], *, message: str) -> Outcome:
    """Add what is new and refresh what is untouched. What clashes with the user's own work is left out."""
    records = shipped(paths)
    with writer() as state:
        before = remembered()
        news = {reference: record for reference, record in records.items() if record != before.get(reference)}
        outcome = _upgrade(news, before, message) if state.change else fill_empty(records, message=message)
        _remember({reference: news[reference] for reference in outcome.references if reference})
        for twin, kept in orjson.loads((FIXTURES / "merged.json").read_bytes()).items():
            if kept in records:
                _join(Reference(twin), Reference(kept), before.get(twin))
    return outcome


def _upgrade(news: Mapping[str, Record], before: Mapping[str, Record], message: str) -> Outcome:
    catalog = Catalog()
    catalog.load(news)
    drafts = [
        Draft(Reference(reference).collection, values, Scope.WHOLE, Place(record=reference), restores=True)
        for reference, record in news.items()
        if (values := _refreshed(reference, record, before.get(reference), catalog))
    ]
    return apply(drafts, message=message, policy=Policy(skip_invalid=True))


def _join(twin: Reference, kept: Reference, as_shipped: Record | None) -> None:
    """Lead the key of a record that an earlier catalog had twice to the one that stays.

    The user's edits go along. If they clash with edits of the other, both records stay.
    """
    catalog = Catalog()
    going, staying = catalog.before(twin), catalog.before(kept)
    if staying and twin not in catalog.stored:
        row = {"collection": twin.collection, "key": twin.key, "merged_into": kept.key, "secret": False}
        bulk.insert(Document, [row | {"revision": documents.stamp().change, "format": FORMAT}])
    elif staying and going and as_shipped:
        edits = set(three_way.changed(as_shipped, going)) - {"name", "aliases"}
        base = as_shipped | {name: remembered()[kept][name] for name in edits - {"estimated", "citations"}}
        record, conflicts = three_way.merge(
            base, staying, going | {name: as_shipped[name] for name in ("name", "aliases")}
        )
        if not conflicts:
            message = f"{going['name']} and {staying['name']} are one system"
            apply([Draft(kept.collection, record, Scope.WHOLE)], message=message)
            merging.merge(twin, kept, message=message)


def _refreshed(reference: str, record: Record, earlier: Record | None, catalog: Catalog) -> Record | None:
    if reference not in catalog.stored:
        return record
    current = catalog.before(reference)
    if current is None or earlier is None:
        # The user deleted it, or the key belongs to a record of their own.
        return None
    confirmed = set(earlier["estimated"]) - set(current["estimated"])
    base = three_way.as_if_unknown(earlier, confirmed, collection_of(reference).blank)
    return three_way.merge(base, current, record)[0]


def _remember(records: Mapping[str, Record]) -> None:
    rows = (
        {
            "collection": Reference(name).collection,
            "key": record["key"],
            "format": FORMAT,
            "body": orjson.dumps(record).decode(),
        }
        for name, record in records.items()
    )
    bulk.insert(Shipped, rows, replace_on=["collection", "key"])


def delete_unused(*, message: str = "", author: str = "", policy: Policy = Policy()) -> Outcome:
    """Delete each starter record that nobody changed and that nothing which stays refers to.

    What `init --empty` would load stays, and later upgrades bring no more than that.
    """
    with writer():
        shipped, everything = remembered(), documents.everything()
        going = {
            reference
            for reference in shipped.keys() & everything.keys()
            if Reference(reference).collection not in {*RULE_DATA, "nations"}
            and not three_way.changed(
                shipped[reference], collection_of(reference).record_of(everything[reference])
            )
        }
        going -= with_all_they_use(everything.keys() - going, everything)
        if not policy.dry_run:
            State.objects.update(starter=False)
        return apply(
            delete=sorted(going),
            message=message or "Delete the starter catalog",
            author=author,
            policy=policy,
        )
