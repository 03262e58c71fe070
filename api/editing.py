"""Turning requests to create, replace, update and delete into one call of the write path."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import orjson
from django.http import HttpResponse

from annexes.drafts import Draft, Origin, Scope
from annexes.problems import FieldPath, InUse, NotFound, Place, Refused, Remark
from annexes.reading import Standing
from annexes.schema.collections import Collection
from annexes.writing import Action, Outcome, Policy, apply, writer
from api.locating import address_of, located
from api.parameters import DRY_RUN, MESSAGE
from api.problems import Problem, entry, notices_header
from api.route import Route, matches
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

    def refusal(self, status: int, detail: str, member: str) -> Problem:
        """In a batch it points at this member of the operation. Alone, that is no part of the body."""
        return _problem(status, detail, (*self.path[:-1], member)) if self.path else Problem(status, detail)


def tag_of(found: Standing) -> str:
    return f"{found.epoch}-r{found.revision}"


def perform(route: Route, operations: Sequence[Operation], message: str) -> tuple[Outcome, list[Reference]]:
    """All of them as one change, and the record that each was about. Hold the writer's lock around it."""
    standing = _standing(route, operations)
    writes = [(at, one) for at, one in enumerate(operations) if one.action != "delete"]
    faults = [fault for _, operation in writes for fault in _faults(operation)]
    drafts = [_draft(at, operation, standing.get(operation.reference)) for at, operation in writes]
    try:
        outcome = apply(
            drafts,
            delete=[one.reference for one in operations if one.action == "delete"],
            message=message,
            author=route.request.user.get_username(),
            policy=Policy(dry_run=DRY_RUN.read(route.given) or bool(faults)),
        )
    except InUse:
        raise
    except Refused as refused:
        raise Refused([*faults, *_in_body(refused.errors, operations)]) from None
    if faults:
        raise Refused(faults)
    written = {
        at: Reference(reference) for (at, _), reference in zip(writes, outcome.references, strict=True)
    }
    created = {effect.reference for effect in outcome.effects if effect.action == Action.CREATED}
    for at, operation in writes:
        if operation.action == "create" and written[at] not in created:
            detail = f"{written[at]} exists already. Use PUT or PATCH, or give this one a key of its own."
            raise _problem(409, detail, operation.path)
    references = [written.get(at, operation.reference) for at, operation in enumerate(operations)]
    ignored = [notice for _, one in writes for notice in _edits_of_derived(one, standing.get(one.reference))]
    return replace(outcome, notices=[*_in_body(outcome.notices, operations), *ignored]), references


def _problem(status: int, detail: str, path: FieldPath) -> Problem:
    return Problem(status, detail, errors=[entry(Remark(detail, path=path))])


def _standing(route: Route, operations: Sequence[Operation]) -> dict[str, Standing]:
    found: dict[str, Standing] = {}
    for operation in operations:
        if operation.key is not None:
            try:
                now = found[operation.reference] = located(route, operation.reference)
            except NotFound as error:
                raise operation.refusal(404, str(error), "key") from None
            # The tag of `?include=systems` ends in the catalog's change, which is no concern of a write.
            held = operation.if_match and re.sub(r"-c\d+", "", operation.if_match)
            if held is not None and not matches(held, tag_of(now)):
                detail = f"{operation.reference} has changed since that ETag. Read it again."
                raise operation.refusal(412, detail, "if_match")
    return found


def _faults(operation: Operation) -> Iterator[Remark]:
    known = operation.collection.fields
    for name in operation.record:
        if name not in known and name not in OUTPUT_ONLY:
            message = f"{operation.collection.title} have no field {quoted(name)}.{did_you_mean(name, known)}"
            yield Remark(message, path=(*operation.path, name))
    if operation.key and operation.record.get("key") not in (None, operation.key):
        yield Remark(
            f"A key is permanent, and this record's is {operation.key}.", path=(*operation.path, "key")
        )


def _edits_of_derived(operation: Operation, now: Standing | None) -> Iterator[Remark]:
    """A notice that an edited derived value is ignored.

    It is no error: a copy may be older than a recompile.
    """
    sent = operation.record.get("derived")
    if now and now.body and isinstance(sent, dict):
        stored = orjson.loads(now.body)["derived"]
        if edited := [name for name in sent if sent[name] != stored.get(name)]:
            message = f"Derived values are worked out afresh, so your {quoted(edited[0])} was not stored."
            yield Remark(message, path=(*operation.path, "derived", edited[0]))


def _draft(at: int, operation: Operation, now: Standing | None) -> Draft:
    values = {name: value for name, value in operation.record.items() if name in operation.collection.fields}
    draft = Draft(operation.collection.name, values, Scope.WHOLE, Place(row=at + 1))
    if now:
        values["key"] = operation.key
        if operation.action == "update":
            draft.scope = Scope.FIELDS
        else:
            # Against a base, the write path sees which figures changed, and clears their estimate marks.
            draft.origin = Origin(now.epoch, now.revision)
    return draft


def _in_body(remarks: Sequence[Remark], operations: Sequence[Operation]) -> list[Remark]:
    """Point each remark at its operation in the request's body. A draft's row number is its operation's."""
    return [
        replace(one, place=Place(), path=(*operations[one.place.row - 1].path, *one.path))
        if one.place.row
        else one
        for one in remarks
    ]


def single(route: Route, operation: Operation) -> HttpResponse:
    """One record's write. The body is its document alone, so the change and the notices go in headers."""
    dry_run = DRY_RUN.read(route.given)
    with writer():
        message = MESSAGE.read(route.given) or f"{operation.action.capitalize()} through the API"
        outcome, (reference,) = perform(route, [operation], message)
        now = None if dry_run and operation.action == "create" else route.reader.standing(reference)
    effects = (effect.after for effect in outcome.effects if effect.reference == reference)
    body = next(effects, now.body if now else None)
    response = HttpResponse(body, "application/json") if body else HttpResponse(status=204)
    if now and body and not dry_run:
        response["ETag"] = f'"{tag_of(now)}"'
    if operation.action == "create" and not dry_run:
        response.status_code, response["Location"] = 201, address_of(route.request, reference)
    if outcome.change:
        response["Annex-Change"] = outcome.change
    if outcome.notices:
        response["Annex-Notices"] = notices_header(outcome.notices)
    return response
