"""`Reader`: every question about the stored catalog, for one viewer and one release."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import orjson
from django.db.models import Count

import rules
from annexes.models import Name, Release
from annexes.problems import Ambiguous, NotFound
from annexes.reading import lists, lookup
from annexes.reading.errata import Errata, errata_between
from annexes.reading.filters import Query
from annexes.reading.history import History
from annexes.reading.print_request import PrintRequest
from annexes.reading.releases import NOW, change_of
from annexes.reading.search import Hit, family, search
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.store import bulk, documents, rows
from annexes.store.documents import Stamp, Standing
from annexes.store.packing import with_bodies
from annexes.store.shelf import Shelf
from annexes.store.transactions import snapshot
from rules.collections import PLATFORMS
from rules.errors import quoted
from rules.names import KEY, fold
from rules.records import Record
from rules.references import Reference

if TYPE_CHECKING:
    import pdf  # ReportLab is slow to load, so only the methods that print import it.


@dataclass(frozen=True)
class Reader:
    """Unless told otherwise it reads as a visitor, who sees no secrets, and from the catalog as it is now."""

    editor: bool = False
    release: str | None = None

    @cached_property
    def view(self) -> View:
        return View(self.editor, change_of(self.release))

    @contextmanager
    def snapshot(self) -> Iterator[Reader]:
        """Let several questions see one state of the database."""
        with snapshot():
            yield self

    def stamp(self) -> Stamp:
        """Where the database stands now, whatever the release."""
        return documents.stamp()

    # Finding

    def find(
        self,
        text: str,
        among: Sequence[str] = tuple(COLLECTIONS),
        *,
        retired: bool = False,
        by_hull: bool = True,
    ) -> Reference:
        """The record that a name or key stands for. Raises `NotFound` or `Ambiguous`.

        Unless `by_hull` is off, a named ship stands for her class where nothing else has that name.
        """
        return lookup.find(self.view, text, among, retired=retired, by_hull=by_hull)

    def family(self, text: str, among: Sequence[str]) -> list[Reference]:
        """Every record with these words in a name."""
        return family(self.view, text, among)

    def ship_types(self) -> list[str]:
        """The types that ships have now, as entered."""
        names = self.view.names(["ships"]).filter(type__isnull=False)
        return [str(one) for one in names.values_list("type", flat=True).distinct()]

    def search(self, text: str, among: Iterable[str] = COLLECTIONS, limit: int | None = None) -> list[Hit]:
        return search(self.view, text, set(among), limit)

    def query(self, collection: Collection, parameters: Mapping[str, str], also: Iterable[str] = ()) -> Query:
        """A list's filters and ordering. `also` names the caller's own parameters. Raises `BadParameter`."""
        return Query.parse(collection, parameters, also, self.find)

    def select(self, query: Query, stamp: Stamp | None = None) -> lists.Selection:
        """The records that fit. Fetch their documents within the same snapshot."""
        return lists.select(self.view, query, stamp or self.stamp())

    def users(self, reference: Reference) -> list[Reference]:
        """The records that refer to this one now, in order."""
        return sorted(self.view.present(rows.users([reference])))

    def names(self, references: Iterable[str]) -> dict[Reference, str]:
        """What these records are called now, or were called when they were deleted."""
        found = (
            one
            for name, keys in documents.by_collection(references)
            for one in self.view.names([name]).filter(key__in=keys, rank=Name.Rank.NAME)
        )
        return {Reference.of(one.collection, one.key): one.text for one in found}

    def names_apart(self, references: Iterable[str]) -> dict[Reference, str]:
        """As `names`, but those that are alike get their nation, or failing that their key."""
        names = self.names(references)
        uses = Counter(names.values())
        alike = self.fetch(one for one, name in names.items() if uses[name] > 1)
        nations = {one: f"nations/{document.get('nation')}" for one, document in alike.items()}
        called: dict[str, str] = dict(self.names(nations.values()).items())
        apart = {
            one: f"{names[Reference(one)]} ({called[own]})" for one, own in nations.items() if own in called
        }
        uses = Counter(apart.values())
        unique = {one: text for one, text in apart.items() if uses[text] == 1}
        return {
            one: unique.get(one, one.key if one in alike and one.collection in PLATFORMS else name)
            for one, name in names.items()
        }

    def namesakes(self, names: Iterable[str]) -> dict[Reference, str]:
        """The live records that have any of these as their own name."""
        live = self.view.names(COLLECTIONS).filter(rank=Name.Rank.NAME, retired=False)
        found = (one for batch in bulk.batches({*map(fold, names)}) for one in live.filter(folded__in=batch))
        return {Reference.of(one.collection, one.key): one.text for one in found}

    # Documents

    def standing(self, reference: Reference) -> Standing:
        """Where a key stands, in one query. It has no body if it is retired. Raises `NotFound`."""
        name, key = reference.collection, reference.key
        found = documents.standing(name, key) if KEY.fullmatch(key) else None
        if found is None or not self.view.visible([reference]):
            hits = self.search(key, [name], limit=3)
            hint = f" Did you mean {' or '.join(hit.key for hit in hits)}?" if hits else ""
            raise NotFound(f"There is no {COLLECTIONS[name].singular} with the key {quoted(key)}.{hint}")
        if self.view.at is not None:
            if (body := self.bodies([reference]).get(reference)) is None:
                raise NotFound(f"There is no {reference} in release {self.release}.")
            return found._replace(body=body, merged_into=None)
        if found.merged_into and not self.view.visible([Reference.of(name, found.merged_into)]):
            return found._replace(merged_into=None)
        return found

    def document(self, reference: Reference) -> Record:
        """Raises `NotFound`."""
        found = self.standing(reference)
        if found.body is None:
            raise NotFound(f"{reference} was deleted in change {found.revision}.")
        return dict(orjson.loads(found.body))

    def revision(self, reference: Reference, change: int) -> Record | None:
        """The document as this change left it, if there was one."""
        revisions = self.view.revisions().filter(collection=reference.collection, key=reference.key)
        latest = revisions.filter(change__lte=change).order_by("-change")[:1]
        return next((orjson.loads(body) for (body,) in with_bodies(latest) if body), None)

    def bodies(self, references: Iterable[str]) -> dict[Reference, str]:
        """The JSON of those of the documents that exist, unparsed."""
        return self.view.bodies(references)

    def encoded(self, references: Iterable[str]) -> dict[Reference, bytes]:
        """The same in UTF-8, ready to send."""
        return documents.encoded(self.view.visible(references), self.view.at)

    def fetch(self, references: Iterable[str]) -> dict[str, Record]:
        return self.view.fetch(references)

    def referred_to(self, found: dict[str, Record]) -> dict[str, Record]:
        """Everything that these documents refer to, at any depth."""
        return documents.referred_to(found, self.view.at)

    def everything(self, collections: Iterable[str] = COLLECTIONS) -> dict[str, Record]:
        return documents.parsed(self.view.rows().filter(collection__in=list(collections)))

    def shelf(self) -> Shelf:
        """Everything, for work that goes through a catalog of any size."""
        return Shelf(documents.texts(self.view.rows()))

    def revision_numbers(self, collections: Iterable[str] = COLLECTIONS) -> dict[Reference, int]:
        """Each record of these collections, in order, with the change that last altered its document."""
        found = self.view.rows().filter(collection__in=list(collections))
        numbers = found.values_list("collection", "key", "revision" if self.view.at is None else "change")
        return dict(sorted((Reference.of(name, key), number) for name, key, number in numbers))

    def counts(self) -> dict[str, int]:
        """How many records each collection has."""
        return dict(self.view.rows().values_list("collection").annotate(Count("id")))

    def secrets(self) -> set[Reference]:
        """Return the records that this reader sees and a visitor does not."""
        return set(self.bodies(View(at=self.view.at).hidden()))

    def count_secret_forces(self) -> int:
        return sum(reference.collection == "forces" for reference in self.secrets())

    # Rules

    def tables(self) -> rules.Tables:
        """The rule tables, house rules included."""
        return documents.tables(self.view.at)

    def calculate(self, name: str, arguments: Mapping[str, object]) -> rules.Answer:
        with snapshot():
            return rules.calculate(name, arguments, tables=self.tables(), find_platform=self._platform)

    def _platform(self, text: str) -> rules.Platform:
        try:
            reference = self.find(text, PLATFORMS)
        except (NotFound, Ambiguous) as error:
            raise rules.RuleError(str(error)) from error
        subject = self.fetch([reference])
        return rules.Platform(reference.collection, subject[reference], self.referred_to(subject))

    # History and releases

    @property
    def history(self) -> History:
        return History(self.view)

    def change(self) -> int:
        """The last change that this reader sees the effect of."""
        return self.stamp().change if self.view.at is None else self.view.at

    def require_release(self) -> None:
        """Raise `NotFound` now, and not at the first question, if there is no such release."""
        change_of(self.release)

    def releases(self) -> list[Release]:
        """Oldest first."""
        releases = list(Release.objects.order_by("change", "id"))
        View(self.editor).withhold_messages(releases)
        return releases

    def latest_release(self) -> Release | None:
        return next(reversed(self.releases()), None)

    def errata(self, first: str, *, secret: bool = False) -> Errata:
        """Return what changed from release `first` to this one.

        Errata are made to be handed on, so they hold secret forces only if an editor asks with `secret`.
        """
        with snapshot():
            start, end = Reader(release=first).change(), self.change()
            views = View(self.editor and secret, start), View(self.editor and secret, end)
            return errata_between(first, self.release or NOW, *views, editor=self.editor)

    # Printing

    def print(
        self,
        request: PrintRequest,
        *,
        unsaved: dict[str, Record] | None = None,
        progress: Callable[[int, int], None] | None = None,
        trusted: bool = False,
    ) -> pdf.Printed:
        """Print the request. Raises `AnnexError`.

        `unsaved` holds the subjects that are not stored. With `trusted`, an editor's page limit applies.
        """
        from annexes.reading import printing

        job = replace(self.print_job(request, unsaved), progress=progress)
        return printing.printed(job, request, editor=self.editor or trusted)

    def print_errata(self, errata: Errata, request: PrintRequest) -> pdf.Printed:
        import pdf
        from annexes.reading import printing

        job = pdf.Job({}, self.tables(), request.paper, self._edition())
        return printing.printed_errata(job, errata, editor=self.editor)

    def _edition(self) -> str:
        """The release or change, as a footer names it."""
        return f"change {self.change()}" if self.view.at is None else f"release {self.release}"

    def print_job(self, request: PrintRequest, unsaved: dict[str, Record] | None = None) -> pdf.Job:
        """All that the request prints from, read from one state of the database."""
        import pdf

        with snapshot():
            if request.is_book:
                # The book is for everyone, even when an editor prints it.
                found: Mapping[str, Record] = Reader(release=self.release).shelf()
            else:
                subjects = unsaved or {one: self.document(one) for one in request.subjects}
                found = self.referred_to(subjects) | subjects
            is_design = unsaved and request.subjects[0].collection == "ships"
            edition = "an unsaved design" if is_design else self._edition()
            return pdf.Job(found, self.tables(), request.paper, edition, request.distances, request.scale)
