"""Turning requests to create, replace, update and delete into one call of the write path."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import orjson
from django.http import HttpResponse

from annexes.drafts import Draft, Origin, Scope
from annexes.problems import FieldPath, Forbidden, InUse, NotFound, Place, Refused, Remark
from annexes.reading import DocumentRow
from annexes.schema.collections import Collection
from annexes.writing import Outcome, Policy, apply, writer
from api.locating import record_url, require_record
from api.parameters import DRY_RUN, MESSAGE
from api.problems import Problem, notices_header, remark_as_json
from api.route import Route, etag_matches
from rules.errors import quoted
from rules.names import did_you_mean
from rules.references import Reference

Verb = Literal["create", "replace", "update", "delete"]

OUTPUT_ONLY = ("derived", "included")
"""What GET adds to a record. It may come back, and is worked out afresh."""


@dataclass(frozen=True)
class Operation:
    action: Verb
    collection: Collection
    key: str | None
    record: dict[str, Any]
    if_match: str | None = None
    path: FieldPath = ()
    """Where its record is in the request's body."""

    @property
    def reference(self) -> Reference:
        return Reference.of(self.collection.name, str(self.key))

    def problem(self, status: int, detail: str, member: str) -> Problem:
        """Return a `Problem` to raise. In a batch, it points at this member of the operation."""
        path = (*self.path[:-1], member)
        return _problem_at(status, detail, path) if self.path else Problem(status, detail)


def record_etag(row: DocumentRow) -> str:
    """Return the record's ETag, without quotes: the catalog's epoch and the record's revision."""
    return f"{row.epoch}-r{row.revision}"


def apply_operations(
    route: Route, operations: Sequence[Operation], message: str
) -> tuple[Outcome, list[Reference]]:
    """Apply the operations as one change, and return the outcome and each operation's reference.

    The caller must hold the writer's lock. Raise `Refused` or `Problem`, writing nothing, if any fails.
    """
    stored = _load_targets(route, operations)
    writes = [(index, op) for index, op in enumerate(operations) if op.action != "delete"]
    errors = [error for _, operation in writes for error in validate_record(operation)]
    drafts = [_build_draft(index, operation, stored.get(operation.reference)) for index, operation in writes]
    try:
        outcome = apply(
            drafts,
            delete=[op.reference for op in operations if op.action == "delete"],
            message=message,
            author=route.reader.viewer,
            policy=Policy(dry_run=DRY_RUN.read(route.given) or bool(errors)),
        )
    except (InUse, Forbidden):
        raise
    except Refused as refused:
        raise Refused([*errors, *_point_into_body(refused.errors, operations)]) from None
    if errors:
        raise Refused(errors)
    written = {
        index: Reference(reference) for (index, _), reference in zip(writes, outcome.references, strict=True)
    }
    for index, operation in writes:
        if operation.action == "create" and not outcome.has_created(written[index]):
            detail = f"{written[index]} exists already. Use PUT or PATCH, or give this one a key of its own."
            raise _problem_at(409, detail, operation.path)
    references = [written.get(index, operation.reference) for index, operation in enumerate(operations)]
    ignored = [notice for _, op in writes for notice in _warn_of_derived_edit(op, stored.get(op.reference))]
    return replace(outcome, notices=[*_point_into_body(outcome.notices, operations), *ignored]), references


def _problem_at(status: int, detail: str, path: FieldPath) -> Problem:
    """Return a `Problem` whose one error points at this path in the request's body."""
    return Problem(status, detail, errors=[remark_as_json(Remark(detail, path=path))])


def _load_targets(route: Route, operations: Sequence[Operation]) -> dict[str, DocumentRow]:
    """Return the stored row of each record that is named. Raise 404 if it is gone, or 412 on a stale ETag."""
    stored: dict[str, DocumentRow] = {}
    for operation in operations:
        if operation.key is not None:
            try:
                row = stored[operation.reference] = require_record(route, operation.reference)
            except NotFound as error:
                raise operation.problem(404, str(error), "key") from None
            # The tag of `?include=systems` ends in the catalog's change, which is no concern of a write.
            etag = operation.if_match and re.sub(r"-c\d+", "", operation.if_match)
            if etag is not None and not etag_matches(etag, record_etag(row)):
                detail = f"{operation.reference} has changed since that ETag. Read it again."
                raise operation.problem(412, detail, "if_match")
    return stored


def validate_record(operation: Operation) -> Iterator[Remark]:
    """Yield an error for each unknown field, and for an attempt to change the key."""
    known = operation.collection.fields
    for name in operation.record:
        if name not in known and name not in OUTPUT_ONLY:
            message = f"{operation.collection.title} have no field {quoted(name)}.{did_you_mean(name, known)}"
            yield Remark(message, path=(*operation.path, name))
    if operation.key and operation.record.get("key") not in (None, operation.key):
        message = f"A key is permanent, and this record's is {operation.key}."
        yield Remark(message, path=(*operation.path, "key"))


def _warn_of_derived_edit(operation: Operation, row: DocumentRow | None) -> Iterator[Remark]:
    """Yield a notice if the body changes a derived value. It is no error: a copy may predate a recompile."""
    sent = operation.record.get("derived")
    if row and row.body and isinstance(sent, dict):
        stored = orjson.loads(row.body)["derived"]
        if edited := [name for name in sent if sent[name] != stored.get(name)]:
            message = f"Derived values are worked out afresh, so your {quoted(edited[0])} was not stored."
            yield Remark(message, path=(*operation.path, "derived", edited[0]))


def _build_draft(index: int, operation: Operation, row: DocumentRow | None) -> Draft:
    """Return the draft for a create, replace or update. `row` is the stored record, if there is one."""
    values = {name: value for name, value in operation.record.items() if name in operation.collection.fields}
    draft = Draft(operation.collection.name, values, Scope.WHOLE, Place(row=index + 1))
    if row:
        values["key"] = operation.key
        if operation.action == "update":
            draft.scope = Scope.FIELDS
        else:
            # Against a base, the write path sees which figures changed, and clears their estimate marks.
            draft.origin = Origin(row.epoch, row.revision)
    return draft


def _point_into_body(remarks: Sequence[Remark], operations: Sequence[Operation]) -> list[Remark]:
    """Return the remarks with paths into the request's body. A draft's row number is its operation's."""
    return [
        replace(remark, place=Place(), path=(*operations[remark.place.row - 1].path, *remark.path))
        if remark.place.row
        else remark
        for remark in remarks
    ]


def write_one(route: Route, operation: Operation) -> HttpResponse:
    """Apply one operation, and respond with its document. The change and the notices go in headers."""
    dry_run = DRY_RUN.read(route.given)
    with writer():
        message = MESSAGE.read(route.given) or f"{operation.action.capitalize()} through the API"
        outcome, (reference,) = apply_operations(route, [operation], message)
        # Whoever withdraws another's force can no longer read it.
        is_stored = not (dry_run and operation.action == "create")
        is_readable = is_stored and route.reader.is_visible(reference)
        row = route.reader.document_row(reference) if is_readable else None
    effects = (effect.after for effect in outcome.effects if effect.reference == reference)
    body = next(effects, row.body if row else None)
    response = HttpResponse(body, "application/json") if body else HttpResponse(status=204)
    if row and body and not dry_run:
        response["ETag"] = f'"{record_etag(row)}"'
    if operation.action == "create" and not dry_run:
        response.status_code, response["Location"] = 201, record_url(route.request, reference)
    return with_outcome(response, outcome)


def with_outcome(response: HttpResponse, outcome: Outcome) -> HttpResponse:
    """Return the response, with the write's change and notices in its headers."""
    if outcome.change:
        response["Annex-Change"] = outcome.change
    if outcome.notices:
        response["Annex-Notices"] = notices_header(outcome.notices)
    return response
