"""The starter catalog: loading it, and deleting it."""

from collections.abc import Sequence
from pathlib import Path

from annexes import importing
from annexes.models import State
from annexes.operations import upgrading
from annexes.problems import Refused
from annexes.schema.collections import collection_of, with_dependencies
from annexes.store import documents
from annexes.store.shipped import FIXTURES, load_shipped, save_shipped
from annexes.store.transactions import writer
from annexes.viewers import OPERATOR, Viewer
from annexes.writing import Outcome, Policy, apply, three_way
from annexes.writing.catalog import Catalog
from annexes.writing.plan import plan
from annexes.writing.write import fill_empty
from rules.collections import RULE_DATA
from rules.records import Record
from rules.references import Reference

PROFILES = "profiles"
"""The folder whose tables add other game systems' figures to the records of the rest."""


def fixture_files(*, whole: bool = True, folder: Path = FIXTURES) -> list[Path]:
    """Return the paths of the nations and the rule tables, and with `whole` those of the catalog too."""
    folders = [folder / "rules", *([folder / "catalog"] if whole else [])]
    paths = [path for root in folders for path in root.rglob("*") if path.suffix in {".json", ".csv", ".txt"}]
    return [folder / "nations.csv", *sorted(paths)]


def read_records(paths: Sequence[Path]) -> dict[str, Record]:
    """Return the records that these files hold, read apart from the database so that it affects no key."""
    catalog = Catalog(blank=True)
    profiles = [path for path in paths if path.parent.name == PROFILES]
    _read_into([path for path in paths if path not in profiles], catalog)
    bare = catalog.records()
    _read_into(profiles, catalog)
    records = catalog.records()
    for reference, record in records.items():
        if record != bare.get(reference, record):
            records[reference] = _merge_profile(reference, bare[reference], record)
    return records


def _read_into(paths: Sequence[Path], catalog: Catalog) -> None:
    """Read the files' records into the in-memory catalog. Raises `Refused` for any error."""
    if paths:
        reading = importing.read_files(paths)
        entries = plan(reading.drafts, catalog, Policy())
        if errors := [*reading.errors, *(error for entry in entries for error in entry.errors)]:
            raise Refused(errors)


def _merge_profile(reference: str, bare: Record, profiled: Record) -> Record:
    """Return `profiled` with the aliases and sources of both, and its new figures cited to the new source."""
    fields = collection_of(reference).fields
    lists = {name: list(dict.fromkeys([*bare[name], *profiled[name]])) for name in ("aliases", "sources")}
    entered = [name for name, field in fields.items() if field.system and profiled[name] != bare[name]]
    credits = [source for source in profiled["sources"] if source not in bare["sources"]]
    cited = {name: {"source": source, "page": None} for name in entered for source in credits[:1]}
    return profiled | lists | {"citations": dict(sorted((cited | bare["citations"]).items()))}


def load_starter(paths: Sequence[Path], *, message: str) -> Outcome:
    """Fill a new database from these files, or upgrade one that is in use."""
    records = read_records(paths)
    with writer() as state:
        if state.change:
            outcome = upgrading.Upgrade(records).run(message)
        else:
            outcome = fill_empty(records, message=message)
            save_shipped(records)
        upgrading.redirect_twins(records)
    return outcome


def delete_unused(*, message: str = "", author: Viewer = OPERATOR, policy: Policy = Policy()) -> Outcome:
    """Delete each starter record that nobody changed and that no remaining record refers to.

    What `init --empty` would load stays, and later upgrades bring no more than that.
    """
    with writer():
        shipped, everything = load_shipped(), documents.fetch_all()
        unused = {
            reference
            for reference in shipped.keys() & everything.keys()
            if Reference(reference).collection not in {*RULE_DATA, "nations"}
            and not three_way.changed_fields(
                shipped[reference], collection_of(reference).record_of(everything[reference])
            )
        }
        unused -= with_dependencies(everything.keys() - unused, everything)
        if not policy.dry_run:
            State.objects.update(starter=False)
        message = message or "Delete the starter catalog"
        return apply(delete=sorted(unused), message=message, author=author, policy=policy)
