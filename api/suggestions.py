"""Suggestions. A member sends one, and an editor accepts or declines it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from rest_framework.request import Request

from accounts.roles import Right
from annexes import rate_limits, writing
from annexes.drafts import Draft
from annexes.fields import Choice, Declared, GroupField, Text
from annexes.problems import Refused, Remark
from annexes.schema.collections import COLLECTIONS, Collection
from api import bodies, editing
from api.locating import require_record
from api.paging import offset_page
from api.parameters import LIMIT, choice, whole
from api.route import AccountRoute, unstored_json
from rules.records import Record
from rules.references import Reference
from suggestions import finding, merging, reviewing, submitting
from suggestions.models import Suggestion

STATUS = choice("status", "Only those in this state.", *Suggestion.Status.values)
OFFSET = whole("offset", "How many to skip, from the oldest. It comes from `next`.", 0, 10**9, 0)

NEW_SUGGESTION = GroupField(
    collection=Choice("Collection", "The record's collection.", of=list(COLLECTIONS), required=True),
    key=Text("Key", "The record to correct. Without one, a new record is suggested."),
    record=Declared("Record", "The fields to change, as for PATCH, or a new record's, as for POST."),
    message=submitting.GROUNDS.members["message"],
    source=submitting.GROUNDS.members["source"],
    page=submitting.GROUNDS.members["page"],
)
ACCEPTANCE = GroupField(
    record=Declared("Record", "Amendments, as for PATCH. They settle any conflict in their fields."),
    message=Text(
        "Message",
        "Why, for the history: otherwise the suggestion's.",
        max_length=writing.MESSAGE.longest,
        lines=True,
    ),
)
REFUSAL = GroupField(
    message=Text(
        "Message", "Why, for its author.", max_length=writing.MESSAGE.longest, lines=True, required=True
    )
)


class SuggestionRoute(AccountRoute):
    right = Right.SUGGEST_CORRECTIONS

    def as_json(self, suggestion: Suggestion) -> dict[str, object]:
        """Return a suggestion as the API gives it, with what its author changed."""
        fields = merging.compare_with_base(suggestion, self.reader).fields
        return {
            "id": suggestion.pk,
            "url": self.request.build_absolute_uri(reverse("api:suggestion", args=[suggestion.pk])),
            "collection": suggestion.collection,
            "key": suggestion.key,
            "name": suggestion.name,
            "fields": [asdict(difference) for difference in fields],
            "message": suggestion.message,
            "source": suggestion.source or None,
            "author": suggestion.author,
            "made": suggestion.made,
            "status": suggestion.status,
            "reviewer": suggestion.reviewer or None,
            "decided": suggestion.decided,
            "reply": suggestion.reply or None,
            "amended": suggestion.is_amended,
            "change": suggestion.change,
        }


class Suggestions(SuggestionRoute):
    accepts = {"GET": (STATUS, LIMIT, OFFSET), "POST": ()}

    def get(self, request: Request) -> HttpResponse:
        """List the account's own suggestions, or for an editor everyone's, oldest first."""
        status, limit, start = (parameter.read(self.given) for parameter in (STATUS, LIMIT, OFFSET))
        rows = finding.suggestions_for(self.user, **({"status": status} if status else {}))
        results = [self.as_json(suggestion) for suggestion in rows[start : start + limit]]
        return unstored_json(offset_page(self, rows.count(), start, limit).as_body(results))

    def post(self, request: Request) -> HttpResponse:
        """Check the suggestion as a dry run of its write, store it, and respond with it."""
        rate_limits.count_request(request, "costly")
        body = bodies.accept(NEW_SUGGESTION, request)
        collection, key = COLLECTIONS[body["collection"]], body["key"]
        grounds = submitting.Grounds.parse(body)
        values = _field_values(collection, key, body["record"])
        with writing.writer():
            if key:
                require_record(self, Reference.of(collection.name, key))
            draft = Draft(collection.name, values | ({"key": key} if key else {}))
            with _errors_within_record():
                suggestion = submitting.submit(draft, key, grounds, author=self.reader.viewer)
        answer = self.as_json(suggestion)
        response = unstored_json(answer, 201)
        response["Location"] = str(answer["url"])
        return response


class SuggestionDetail(SuggestionRoute):
    accepts = {"GET": (), "DELETE": ()}

    def get(self, request: Request, id: int) -> HttpResponse:
        return unstored_json(self.as_json(finding.find_suggestion(id, self.user)))

    def delete(self, request: Request, id: int) -> HttpResponse:
        """Withdraw the account's own waiting suggestion."""
        submitting.withdraw(id, self.user)
        return HttpResponse(status=204)


class Accept(SuggestionRoute):
    accepts = {"POST": ()}
    right = Right.REVIEW_SUGGESTIONS

    def post(self, request: Request, id: int) -> HttpResponse:
        """Accept the suggestion, with any amendments. The body may be left out."""
        body = bodies.accept(ACCEPTANCE, request) if request.stream else dict.fromkeys(ACCEPTANCE.members)
        found = finding.find_waiting(id, self.user)
        amendments = (
            {}
            if body["record"] is None
            else _field_values(COLLECTIONS[found.collection], found.key, body["record"])
        )
        with _errors_within_record():
            suggestion, outcome = reviewing.accept(id, self.user, amendments, body["message"] or "")
        return editing.with_outcome(unstored_json(self.as_json(suggestion)), outcome)


class Decline(SuggestionRoute):
    accepts = {"POST": ()}
    right = Right.REVIEW_SUGGESTIONS

    def post(self, request: Request, id: int) -> HttpResponse:
        reason = bodies.accept(REFUSAL, request)["message"]
        return unstored_json(self.as_json(reviewing.decline(id, self.user, reason)))


def _field_values(collection: Collection, key: str | None, record: Any) -> Record:
    """Return the fields in a body's `record`. Raise `Refused` for an unknown one, or another key."""
    if not isinstance(record, dict):
        raise Refused([Remark("record must be an object of fields.", path=("record",))])
    if errors := list(
        editing.validate_record(editing.Operation("update", collection, key, record, path=("record",)))
    ):
        raise Refused(errors)
    return {
        name: value
        for name, value in record.items()
        if name in collection.fields and (value or name != "key")
    }


@contextmanager
def _errors_within_record() -> Iterator[None]:
    """Make the errors about a record's fields point into the body's `record`."""
    try:
        yield
    except Refused as refused:
        refused.errors = [
            error if error.path == ("message",) else replace(error, path=("record", *error.path))
            for error in refused.errors
        ]
        raise
