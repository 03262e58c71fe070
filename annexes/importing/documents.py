"""JSON: a dump or an export, a page of the API, a list of records, or one record."""

from typing import IO

from annexes.drafts import Draft, Origin, Scope
from annexes.importing import json_stream
from annexes.importing.job import Job
from annexes.importing.layout import collection_by_name_of
from annexes.importing.results import Unusable
from annexes.models import FORMAT
from annexes.notation.exports import origin_in
from annexes.problems import Advice, Place, Remark
from annexes.schema.collections import COLLECTIONS, Collection, collection_named
from rules.errors import quoted
from rules.names import did_you_mean


def read_json(file: str, content: IO[bytes], job: Job) -> None:
    data = json_stream.parsed(content)
    if isinstance(data, dict) and "collections" in data:
        _read_dump(file, data, job)
        return
    records = data.get("results", [data]) if isinstance(data, dict) else data
    if not isinstance(records, list):
        raise Unusable('It must hold a record, a list of records, or {"format": 1, "collections": {...}}.')
    _read_records(file, job.annex or collection_by_name_of(file) or _fitting(records), records, {}, job)


def _read_dump(file: str, dump: dict[str, object], job: Job) -> None:
    version, collections = dump.get("format", FORMAT), dump["collections"]
    if not isinstance(version, int | float):
        raise Unusable(f'"format" must be a number, not the text or list {quoted(version)}.')
    if version > FORMAT:
        raise Unusable(
            f"It is in format {quoted(version)}, and this version reads up to {FORMAT}. Upgrade first."
        )
    if not isinstance(collections, dict):
        raise Unusable('"collections" must be an object that has a list of records for each collection.')
    for name, records in collections.items():
        collection = collection_named(name)
        if not collection:
            job.reading.refuse(
                f"There is no collection {quoted(name)}.{did_you_mean(name, COLLECTIONS)}", Place(file)
            )
        elif not isinstance(records, list):
            job.reading.refuse(f"{quoted(name)} must be a list of records.", Place(file))
        else:
            _read_records(file, collection, records, dump, job)


def _read_records(
    file: str, collection: Collection, records: list[object], dump: dict[str, object], job: Job
) -> None:
    for number, record in enumerate(records, 1):
        called = isinstance(record, dict) and (record.get("key") or record.get("name"))
        place = Place(
            file, record=f"{collection.singular} {number}" + (f" {quoted(called)}" if called else "")
        )
        if not isinstance(record, dict):
            job.reading.errors.append(Remark(f"A record must be an object, not {quoted(record)}.", place))
            continue
        origin = _origin(dump, f"{collection.name}/{record['key']}") if record.get("key") else None
        scope = Scope.WHOLE if job.options.replace else Scope.FIELDS
        job.add(Draft(collection.name, record, scope, place, origin=origin))


def _origin(dump: dict[str, object], reference: str) -> Origin | None:
    """Return the version that a record was exported from.

    An export states it. One of 0.1.0 or 0.2.0 has only `revisions`, and the API's dump only its `change`.
    """
    origins, revisions = dump.get("origins"), dump.get("revisions")
    if isinstance(origins, dict):
        return origin_in(str(origins.get(reference)))
    number = revisions.get(reference) if isinstance(revisions, dict) else dump.get("change")
    return origin_in(f"{dump['epoch']}:{number}") if dump.get("epoch") else None


def _fitting(records: list[object]) -> Collection:
    """Tell the collection from the records' fields: the only one that has them all, or has just those."""
    names = {name for record in records if isinstance(record, dict) for name in record}
    fitting = [one for one in COLLECTIONS.values() if names <= set(one.fields)]
    fitting = [one for one in fitting if names == set(one.fields)] or fitting
    if len(fitting) != 1:
        raise Unusable("Its fields do not show what its records are.", Advice.SAY_ANNEX)
    return fitting[0]
