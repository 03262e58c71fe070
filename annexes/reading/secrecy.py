"""Who may see what. This module alone decides it, and every other read starts from its `View`.

`writing.secrets` says which records are secret, and `writing.ownership` who is cleared for each. For anyone
else a secret record does not exist, and a release hides a record that was secret then or is so now. A message
is withheld if its change edited such a record, or if it mentions one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import orjson
from django.db.models import Q, QuerySet

from annexes.models import Change, Document, Name, Release, Revision
from annexes.reading.mentions import distinctive_words, joined_names, joined_phrases, terms_in
from annexes.store import documents
from annexes.viewers import VISITOR, Viewer
from annexes.writing.ownership import MAY_BE_SECRET, cleared_records
from rules.records import Record
from rules.references import Reference

Action = Revision.Action


@dataclass(frozen=True)
class MaskedRevision:
    """How one revision of a secret record appears to an outsider. With no `seen_as`, it is left out."""

    change: int
    reference: Reference
    action: str
    seen_as: str | None


@dataclass(frozen=True)
class View:
    """The catalog as one viewer sees it just after change `at`, or now."""

    viewer: Viewer = VISITOR
    at: int | None = None

    def hidden_records(self, collections: Iterable[str] = MAY_BE_SECRET) -> frozenset[Reference]:
        """Return the records of these collections that the viewer must not learn of."""
        names = [] if self.viewer.sees_all else [name for name in MAY_BE_SECRET if name in collections]
        secret = self._secret_records(names) if names else frozenset()
        return secret and secret - cleared_records(self.viewer)

    def _secret_records(self, names: Sequence[str]) -> frozenset[Reference]:
        """Return the records of these collections that are secret at the view's change, or are so now."""
        if self.at is None:
            return _secret_references(Document.objects.filter(collection__in=names))
        released = documents.live_rows(self.at).filter(collection__in=MAY_BE_SECRET)
        secret_then, secret_now = _secret_references(released), View().hidden_records()
        hidden = secret_then | secret_now
        # A release stays whole: it keeps a source that has become secret, if a record that it shows cites it.
        withdrawn = [source for source in secret_now - secret_then if source.collection == "sources"]
        if "sources" in names and withdrawn and released.filter(_q_for(withdrawn)).exists():
            hidden -= _cited_sources(documents.stamp().epoch, self.at, hidden).intersection(withdrawn)
        return frozenset(reference for reference in hidden if reference.collection in names)

    def filter_visible(self, references: Iterable[str]) -> list[Reference]:
        """Return the references that are not hidden from the viewer, whether or not the records exist."""
        wanted = list(map(Reference, references))
        hidden = self.hidden_records({reference.collection for reference in wanted})
        return [reference for reference in wanted if reference not in hidden]

    def filter_present(self, references: Iterable[str]) -> list[Reference]:
        """Return those of today's records that the viewer may see and that the release, if any, holds."""
        visible = self.filter_visible(references)
        if self.at is None:
            return visible
        released = documents.bodies(visible, self.at)
        return [reference for reference in visible if reference in released]

    def bodies(self, references: Iterable[str]) -> dict[Reference, str]:
        """Return the unparsed JSON of each of these documents that exists and is visible."""
        return documents.bodies(self.filter_visible(references), self.at)

    def fetch(self, references: Iterable[str]) -> dict[str, Record]:
        """Return each of these documents that exists and is visible, parsed."""
        return documents.fetch(self.filter_visible(references), self.at)

    def rows(self) -> QuerySet[Document] | QuerySet[Revision]:
        """Return a queryset of the visible documents: today's rows, or the release's revisions."""
        return documents.live_rows(self.at).exclude(_q_for(self.hidden_records()))

    def names(self, collections: Iterable[str]) -> QuerySet[Name]:
        """Return a queryset of today's names of these collections' visible records, retired ones included."""
        hidden = self.hidden_records(collections)
        return Name.objects.filter(collection__in=collections).exclude(_q_for(hidden))

    def revisions(self) -> QuerySet[Revision]:
        """Return a queryset of the revisions that the viewer may see, up to the view's change."""
        rows = Revision.objects.all() if self.at is None else Revision.objects.filter(change__lte=self.at)
        if self.viewer.sees_all:
            return rows
        cleared = cleared_records(self.viewer)
        hidden = self._secret_records(MAY_BE_SECRET) - cleared
        return rows.filter(Q(secret=False) | _q_for(cleared)).exclude(_q_for(hidden))

    def masked_revisions(self) -> Iterator[MaskedRevision]:
        """Yield the revisions that this viewer sees under another action, or not at all.

        Publishing creates a record, and withdrawing deletes it. Of one that is secret now, an outsider
        learns only what is needed to drop a copy.
        """
        if self.viewer.sees_all:
            return
        cleared = cleared_records(self.viewer)
        hidden = self._secret_records(MAY_BE_SECRET) - cleared
        public: set[Reference] = set()
        rows = Revision.objects.filter(collection__in=MAY_BE_SECRET)
        rows = rows.filter(Q(key__in=rows.filter(secret=True).values("key")) | _q_for(hidden))
        rows = rows.exclude(_q_for(cleared))
        history = rows.order_by("change").values_list("change", "collection", "key", "action", "secret")
        for number, name, key, action, secret in history:
            reference = Reference.of(name, key)
            was_public, is_public = reference in public, not secret and action != Action.DELETED
            if secret or reference in hidden:
                withdrawn = was_public and not is_public
                yield MaskedRevision(number, reference, action, Action.DELETED.value if withdrawn else None)
            elif is_public and not was_public and action != Action.CREATED:
                yield MaskedRevision(number, reference, action, Action.CREATED.value)
            (public.add if is_public else public.discard)(reference)

    def withhold_messages(self, entries: Iterable[Change | Release]) -> None:
        """Blank, in memory only, each entry's message that could reveal a secret to the viewer.

        Their own stay, or they could try out names and watch which messages go blank.
        """
        if self.viewer.sees_all:
            return
        secrets = _secret_markers(documents.stamp(), self)
        for entry in entries:
            is_change = isinstance(entry, Change)
            if isinstance(entry, Change) and entry.is_by(self.viewer.account):
                continue
            named = (record.names for record in secrets.records if record.may_be_named_in(entry))
            alluded = (record.words for record in secrets.records if record.may_be_known_to(entry))
            words = terms_in(set().union(*alluded), entry.message)
            if words and is_change:
                # "Edit Kirov" is about the ship that it edited, even if a force is called "Hunt the Kirov".
                edited = self.revisions().filter(change=entry.pk).exclude(action=Action.RECOMPILED)
                words -= terms_in(words, " ".join(edited.values_list("key", flat=True)))
            edits_secret = is_change and entry.pk in secrets.changes
            if edits_secret or words or terms_in(secrets.phrases.union(*named), entry.message):
                entry.message = ""


def without_sources(body: str | None, hidden: frozenset[Reference]) -> str | None:
    """Return a document's JSON without the hidden sources, which an earlier public version may cite."""
    keys = {source.key for source in hidden if f'"{source.key}"' in (body or "")}
    if not body or not keys:
        return body
    document = orjson.loads(body)
    document["sources"] = [key for key in document["sources"] if key not in keys]
    citations = document["citations"].items()
    document["citations"] = {field: cited for field, cited in citations if cited["source"] not in keys}
    return orjson.dumps(document).decode()


@dataclass(frozen=True)
class _SecretTerms:
    """A secret record's names and words, which in some messages can only mean something else."""

    reference: Reference
    names: set[str]
    words: set[str]
    """The single words of a force's names. People shorten those, above all in a file's name."""
    first_change: int
    creator: str

    def may_be_named_in(self, entry: Change | Release) -> bool:
        """Return True unless someone other than the record's creator wrote the entry before it existed."""
        number = entry.change if isinstance(entry, Release) else entry.number
        return entry.author == self.creator or number >= self.first_change

    def may_be_known_to(self, entry: Change | Release) -> bool:
        """Return True if the entry's author may have meant the force. Anyone else's "sea" is just a word."""
        if isinstance(entry, Release):
            return self.may_be_named_in(entry)
        if entry.author == self.creator and not entry.suggested_by:
            return True
        could_see = entry.known_secrets is None or self.reference in entry.known_secrets
        return could_see and entry.number >= self.first_change


@dataclass(frozen=True)
class _SecretMarkers:
    """The changes, names and words that mark a message as one to withhold."""

    changes: set[int]
    phrases: set[str]
    """The names that count in any message: each has several words, and no public force has had it."""
    records: list[_SecretTerms]


@lru_cache(maxsize=64)
def _secret_markers(stamp: documents.Stamp, view: View) -> _SecretMarkers:
    """Collect the changes that edited secrets, and the keys, names and aliases that only secrets have had.

    The result is cached until the next change, which `stamp` stands for. Sharing a force is a change.
    """
    masks, hidden = list(view.masked_revisions()), view.hidden_records()
    secrets = _SecretMarkers({mask.change for mask in masks if mask.action != Action.RECOMPILED}, set(), [])
    if not (masks or hidden):
        return secrets
    published = Q(collection="forces", secret=False)
    rows = Revision.objects.filter(_q_for({mask.reference for mask in masks}) | published)
    unseen: dict[Reference, set[str]] = defaultdict(set)
    seen: dict[Reference, set[str]] = defaultdict(set)
    first: dict[Reference, tuple[int, str]] = {}
    entered = rows.filter(action__in=[Action.CREATED, Action.UPDATED]).order_by("change")
    columns = "collection", "key", "secret", "body", "change", "change__author"
    for collection, key, secret, body, change, author in entered.values_list(*columns):
        reference, record = Reference.of(collection, key), orjson.loads(body or "")
        names_of = unseen if secret or reference in hidden else seen
        names_of[reference].update([key, record["name"], *record["aliases"]])
        first.setdefault(reference, (change, author))
    # A source is revealed without being edited, so its present names may be in no public edit.
    for revealed, record in view.fetch(unseen).items():
        seen[Reference(revealed)].update([record["key"], record["name"], *record["aliases"]])
    public = joined_names(name for names in seen.values() for name in names)
    for reference, names in unseen.items():
        secrets.phrases.update(joined_phrases(names) - public)
        is_force = reference.collection == "forces"
        words = distinctive_words(names) - distinctive_words(seen[reference]) if is_force else set()
        whole = joined_names(names) - joined_names(seen[reference])
        secrets.records.append(_SecretTerms(reference, whole, words, *first[reference]))
    return secrets


def _secret_references(rows: QuerySet[Document] | QuerySet[Revision]) -> frozenset[Reference]:
    return documents.references_of(rows.filter(secret=True))


@lru_cache(maxsize=16)
def _cited_sources(epoch: str, at: int, hidden: frozenset[Reference]) -> frozenset[Reference]:
    """Return the sources that the records not in `hidden` cited just after change `at`."""
    released = documents.iter_bodies(documents.live_rows(at))
    bodies = (body for reference, body in released if reference not in hidden)
    return frozenset(Reference.of("sources", key) for body in bodies for key in orjson.loads(body)["sources"])


def _q_for(references: Iterable[Reference]) -> Q:
    """Return a `Q` that matches the rows with these references' collections and keys."""
    condition = Q(pk__in=[])
    for name, keys in documents.key_batches(references):
        condition |= Q(collection=name, key__in=keys)
    return condition
