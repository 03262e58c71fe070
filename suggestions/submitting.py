"""Making a suggestion, and withdrawing one."""

from dataclasses import dataclass, replace

import orjson
from django.contrib.auth.models import User
from django.utils import timezone

from annexes.drafts import Draft
from annexes.fields import GroupField, Text
from annexes.problems import Forbidden, InvalidValue, Refused, Remark
from annexes.reading import Reader
from annexes.viewers import Viewer
from annexes.writing import MESSAGE, three_way, writer
from annexes.writing.provenance import NOT_CITABLE
from rules.messages import Message
from rules.records import Record
from rules.references import Reference
from suggestions.finding import find_waiting, without_secrets
from suggestions.models import Suggestion
from suggestions.proposals import Proposal, try_draft

MOST_FROM_ONE = 50
"""How many of one account's suggestions may wait at once."""

MOST_WAITING = 1000
MOST_BYTES = 200_000

GROUNDS = GroupField(
    message=Text("Reason", "Why it should change.", max_length=MESSAGE.longest, lines=True, required=True),
    source=Text("Source", "The title of the book or article that the figures come from."),
    page=Text("Page", "The page or section of that source."),
)


@dataclass(frozen=True)
class Grounds:
    """Why a suggestion is right. The source is cited for each figure that it changes or confirms."""

    message: str
    source: str | None = None
    page: str | None = None

    @classmethod
    def parse(cls, values: Record) -> "Grounds":
        """Return the grounds in these values, or raise `Refused` at the member that is at fault."""
        try:
            grounds = cls(**GROUNDS.accept({name: values.get(name) for name in GROUNDS.members}))
        except InvalidValue as unfit:
            label = GROUNDS.members[str(unfit.path[0])].label
            raise Refused([Remark(f"{label} {unfit.message}", path=unfit.path)]) from None
        if grounds.page and not grounds.source:
            raise Refused([Remark("A page needs the source that it is in.", path=("source",))])
        return grounds


def submit(
    draft: Draft, key: str | None, grounds: Grounds, *, author: Viewer, create_missing: bool = False
) -> Suggestion:
    """Store the draft as a correction of the record `key`, or with none as a new record. Raises `Refused`."""
    if key is None and draft.collection == "forces":
        raise Refused([Remark("A new force needs no suggestion. Build it, and share it with an editor.")])
    with writer():
        _check_room(author)
        reader, reference = Reader(author), Reference.of(draft.collection, key or "")
        stored = reader.document(reference) if key else None
        if Reader().is_visible(reference) and (named := reader.secret_forces_named_in(grounds.message)):
            text = Message("The reason names {}, which is secret, and every editor would read it.", named[0])
            raise Refused([Remark(text, path=("message",))])
        proposal = _propose(draft, stored, grounds, author, create_missing=create_missing)
        record, new_systems = orjson.dumps(proposal.record), orjson.dumps(proposal.new_systems)
        if len(record) + len(new_systems) > MOST_BYTES:
            raise Refused([Remark(f"A suggested record may have at most {MOST_BYTES:,} bytes as JSON.")])
        return Suggestion.objects.create(
            collection=draft.collection,
            key=key,
            name=(stored or proposal.record)["name"],
            base=reader.document_row(reference).revision if key else None,
            record=record.decode(),
            new_systems=new_systems.decode(),
            message=grounds.message,
            source=f"{grounds.source}, page {grounds.page}" if grounds.page else grounds.source or "",
            account_id=author.account,
            author=author.name,
        )


def _check_room(author: Viewer) -> None:
    """Raise `Refused` if too many suggestions wait already, from the author or in all."""
    waiting = Suggestion.objects.filter(status=Suggestion.Status.WAITING)
    if without_secrets(waiting.filter(account=author.account), author).count() >= MOST_FROM_ONE:
        text = f"{MOST_FROM_ONE} of your suggestions wait, which is the limit. You can withdraw one."
        raise Refused([Remark(text)])
    if waiting.count() >= MOST_WAITING:
        raise Refused([Remark(f"{MOST_WAITING:,} suggestions wait for an editor, which is the limit.")])


def _propose(
    draft: Draft, stored: Record | None, grounds: Grounds, author: Viewer, *, create_missing: bool
) -> Proposal:
    """Return the draft's proposal, with its source cited. Refuse one that is not new, or changes nothing."""
    outcome, proposal = try_draft(draft, author, create_missing=create_missing)
    reference = Reference(outcome.references[0])
    if stored is None and Reader(author).fetch([reference]):
        text = Message("The catalog has {} already. Suggest a correction to that record.", reference)
        raise Refused([Remark(text, path=("name",))])
    if proposal is None:
        raise Refused([Remark("This is just what the catalog has. Change a figure, or confirm an estimate.")])
    before = proposal.collection.record_of(stored or {})
    proposal = replace(proposal, record=_with_citations(proposal.record, before, draft, grounds))
    # This finds the source's record, and proves that the proposal can be written as it is stored.
    return try_draft(proposal.draft(), author, create_missing=bool(proposal.new_systems))[1] or proposal


def _with_citations(record: Record, before: Record, draft: Draft, grounds: Grounds) -> Record:
    """Return the record with the source cited for each figure that was entered or confirmed, and has none."""
    if not grounds.source:
        return record
    entered = set(three_way.changed_fields(before, record)).intersection(draft.values)
    figures = entered.union(before["estimated"]).difference(record["estimated"], NOT_CITABLE, ["remarks"])
    citations = {
        name: {"source": grounds.source, "page": grounds.page}
        for name in figures
        if record[name] not in (None, [])
        and record["citations"].get(name) in (None, before["citations"].get(name))
    }
    return record | {
        "citations": record["citations"] | citations,
        "sources": [*record["sources"], grounds.source],
    }


def withdraw(number: int, user: User) -> None:
    """Take the user's own waiting suggestion out of the queue."""
    with writer():
        suggestion = find_waiting(number, user)
        if suggestion.account_id != user.pk:
            raise Forbidden([Remark("Only its author can withdraw a suggestion. Decline it instead.")])
        suggestion.status, suggestion.decided = Suggestion.Status.WITHDRAWN, timezone.now()
        suggestion.save()
