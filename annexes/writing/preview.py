"""What a draft would compile to as a new record, worked out without the writer's lock."""

from dataclasses import dataclass, replace

import orjson

import rules
from annexes.drafts import Draft, Scope
from annexes.problems import Kind, Refused, Remark
from annexes.store import documents
from annexes.store.compiling import compile_record
from annexes.store.transactions import snapshot
from annexes.viewers import VISITOR
from annexes.writing.catalog import Catalog
from annexes.writing.plan import Policy, plan
from annexes.writing.warnings import unlikely_values
from rules.records import Record
from rules.references import Reference

KEY = "unsaved"


@dataclass(frozen=True)
class Preview:
    reference: Reference
    documents: dict[str, Record]
    """Its own document, and all that it refers to."""

    tables: rules.Tables
    notices: list[Remark]
    stubs: frozenset[str]
    """The systems among the documents that saving it would create."""

    @property
    def document(self) -> Record:
        """Return the compiled document of the previewed record itself."""
        return self.documents[self.reference]


def preview(draft: Draft, policy: Policy = Policy()) -> Preview:
    """Compile the draft without saving it, or raise `Refused`. Its own key keeps it off any namesake."""
    draft = replace(draft, values=draft.values | {"key": KEY}, scope=Scope.WHOLE, revives=True)
    with snapshot():
        catalog = Catalog(VISITOR)
        catalog.off_limits -= {Reference.of(draft.collection, KEY)}
        if not draft.values.get("variant_of"):
            catalog.ignore_names(draft.collection)
        [entry] = plan([draft], catalog, policy)
        if entry.failed:
            raise Refused(entry.errors)
        catalog.load_related([entry.reference])
        records = catalog.records()
        # Its stubs are as unsaved as it is.
        results = {ref: compile_record(ref, records, catalog.tables) for ref in catalog.edits}
        compiled = results[entry.reference]
        unsaved: dict[str, Record] = {ref: orjson.loads(result.body) for ref, result in results.items()}
        included = documents.fetch_related(unsaved) | unsaved
    # A notice about the name lists namesakes, which matter only once it is saved.
    notices = [notice for notice in entry.notices if notice.path != ("name",)]
    warnings = [*compiled.warnings, *unlikely_values(entry.collection, compiled.record)]
    notices += [Remark(text, path=(field,)) for field, text in compiled.notices]
    notices += [Remark(text, path=(field,), kind=Kind.UNLIKELY) for field, text in warnings]
    return Preview(entry.reference, included, catalog.tables, notices, frozenset(results) - {entry.reference})
