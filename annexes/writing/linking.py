"""Turning the names that a draft uses for other records into references."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

import rules
from annexes.drafts import Draft, Scope
from annexes.notation.system_keywords import collection_for_stub, infer_fields
from annexes.problems import FieldPath, Kind
from annexes.schema.collections import COLLECTIONS, collection_of
from annexes.writing import identity
from annexes.writing.catalog import Catalog
from annexes.writing.entry import DraftEntry, validate_draft
from annexes.writing.name_index import KnownName, best_ranked
from rules.collections import CARRIED, PLATFORMS
from rules.errors import quoted
from rules.messages import Message, Term, join_messages
from rules.names import slug
from rules.picking import Pick, Picker, Undecided, root_most
from rules.records import Record
from rules.references import Reference

STUB = "Stub: an import named this, and its figures have not been entered."


@dataclass(frozen=True, slots=True)
class EntryLinker:
    """The `Linker` of one entry. In the collections `creates`, an unknown name makes a new record."""

    entry: DraftEntry
    catalog: Catalog
    creates: frozenset[str] = frozenset()
    referenced: frozenset[str] = frozenset()
    """The records that the row referred to when it was exported. It may use the names that they had then."""

    deleted: frozenset[str] = frozenset()
    """Those of them that have been deleted since."""

    since: int = 0
    """The latest change of this database that the row knows of."""

    @property
    def tables(self) -> rules.Tables:
        return self.catalog.tables

    @property
    def shown_mounts(self) -> list[Record]:
        return self.entry.draft.shown_mounts

    def error(self, path: FieldPath, message: str) -> None:
        """Add an error to the entry."""
        self.entry.error(path, message)

    def notice(self, path: FieldPath, message: str, kind: Kind) -> None:
        self.entry.notice(path, message, kind)

    def once(self, key: Hashable, read: Callable[[], list[Record]]) -> list[Record]:
        """Return the parts that `read` gives, cached by `key` unless it added an error or a notice."""
        entry = self.entry
        key = key, entry.values.get("nation"), bool(entry.draft.origin), self.referenced, self.since
        key = key, self._year if entry.collection.name == "forces" else None
        parts = self.catalog.lines_read.get(key)
        if parts is None:
            remark_count = len(entry.errors) + len(entry.notices)
            parts = read()
            if len(entry.errors) + len(entry.notices) == remark_count:
                self.catalog.lines_read[key] = parts
        return [dict(part) for part in parts]

    def name_of(self, reference: str) -> str:
        """Return the referenced record's name, or its key if it is not live."""
        target = Reference(reference)
        known = self.catalog.index(target.collection).live.get(target.key)
        return known.text if known else target.key

    def record(self, reference: str) -> Record:
        """Return the record as this write has it so far, or an empty dict."""
        return (self.catalog.get(reference) if reference else None) or {}

    def knows(self, name: str, among: Sequence[str]) -> bool:
        """Return True if a record of these collections answers to the name, or a unit's hull does."""
        if set(among) == set(PLATFORMS) and self.catalog.platforms.with_hull_name(name):
            return True
        return any(self.catalog.index(collection).named(name) for collection in among)

    def find(
        self, name: str, among: Sequence[str], path: FieldPath, letters: Sequence[str] = ()
    ) -> Reference:
        """Return the reference that a name means, perhaps a new stub's, or add an error and return ""."""
        if (typed := Reference(name)).collection in among:
            name, among = typed.key, [typed.collection]
        lettered = [collection for collection in among if COLLECTIONS[collection].annex in letters]
        matches = self._find_named(name, among, lettered)
        if len(matches) > 1:
            matches = root_most(matches, self.catalog.get)
        if len(matches) > 1:
            choices = join_messages(matches)
            self.error(path, Message("{} fits several records: {}. Name one of them.", quoted(name), choices))
            return Reference()
        if not matches:
            return Reference(self._stub_or_error(name, lettered or among, path))
        if letters and (annex := collection_of(matches[0]).annex) not in letters:
            text = f"{quoted(name)} is in Annex {annex}, not {', '.join(letters)}."
            self.notice(path, text, Kind.ANNEX_LETTER)
        return matches[0]

    def find_platform(self, name: str, path: FieldPath, *, hull: str = "") -> Pick:
        """Return the ship or aircraft that a force's unit means, or add an error. See `Linker`."""
        text, among = name, list(PLATFORMS)
        if (typed := Reference(name)).collection in PLATFORMS:
            text, among = typed.key, [typed.collection]
        named = self._find_named(text, among)
        if len(named) == 1 and (not self._year or named[0].key == text):
            return Pick(named[0])
        index = self.catalog.platforms
        named = root_most(named, index.outlines.get)
        picker = Picker(index, partial(self._find_named, among=among), among, self._year, hull)
        try:
            picked = picker.pick_for_force(text)
        except Undecided as question:
            self.error(path, str(question))
            return Pick(Reference())
        if picked is None:
            return Pick(Reference(self._stub_or_error(text, among, path)))
        if self.referenced.intersection(named) and picked.reference not in self.referenced:
            # A fit that was added since the export does not change a unit that nobody touched.
            return Pick(min(filter(self.referenced.__contains__, named)))
        return picked

    @property
    def _year(self) -> int | None:
        """Return the year that the entry gives its force, or else the one that the force keeps."""
        entry = self.entry
        keeps = entry.key and entry.draft.scope not in (Scope.REPLACE, Scope.WHOLE)
        values = entry.values if "year" in entry.values or not keeps else self.record(entry.reference)
        year: int | None = values.get("year")
        return year

    def _find_named(self, name: str, among: Sequence[str], first: Sequence[str] = ()) -> list[Reference]:
        """Return the records that tie as the best match for a name. The collections `first` are preferred."""
        matches = (
            self._find_deleted(name, first or among)
            or self._find_matches(name, first)
            or self._find_matches(name, among)
        )
        if self.referenced and self.referenced.isdisjoint(matches):
            matches = self._with_renamed(name, among, matches)
        return [*map(Reference, matches)]

    def _find_deleted(self, name: str, among: Sequence[str]) -> list[str]:
        """Return the deleted records that the exported row referred to and that had this name or key."""
        if not self.deleted:
            return []
        references = {f"{collection}/{name}" for collection in among}
        for collection in among:
            retired = self.catalog.index(collection).named(name, retired=True)
            references.update(f"{collection}/{known.key}" for known in retired)
        return sorted(self.deleted & references)

    def _with_renamed(self, name: str, among: Sequence[str], matches: list[str]) -> list[str]:
        """Return the matches, plus the records that had this name when the row was exported."""
        if not self.entry.draft.origin or any(Reference(match).key == name for match in matches):
            return matches
        # If another record has taken the name since, both come back, and the row is ambiguous.
        used = (target for target in sorted(self.referenced) if Reference(target).collection in among)
        return matches + [target for target in used if self.catalog.was_called(target, name, self.since)]

    def _find_matches(self, name: str, among: Sequence[str]) -> list[str]:
        """Return the references of the live records that the name fits: by key, by name, or else by slug."""
        indexes = {collection: self.catalog.index(collection) for collection in among}
        if by_key := [f"{collection}/{name}" for collection, index in indexes.items() if name in index.live]:
            return by_key
        named = [(collection, known) for collection, index in indexes.items() for known in index.named(name)]
        named = named or self._with_nation(name, among)
        if len(named) > 1:
            named = self._likeliest(named)
        if named:
            return [f"{collection}/{known.key}" for collection, known in named]
        # A renamed record keeps its key, which is how a listing that was typed before the rename finds it.
        if "." in name:
            return []
        key = slug(name)
        return [f"{collection}/{key}" for collection, index in indexes.items() if key in index.live]

    def _with_nation(self, text: str, among: Sequence[str]) -> list[tuple[str, KnownName]]:
        """Return the platforms that fit a name followed by its nation, such as `Super Etendard (France)`."""
        name, _, nation = text.removesuffix(")").rpartition(" (")
        nations = {known.key for known in self.catalog.index("nations").named(nation)} if name else set()
        kinds = (kind for kind in dict.fromkeys(among) if kind in PLATFORMS and nations)
        named = ((kind, known) for kind in kinds for known in self.catalog.index(kind).named(name))
        return [(kind, known) for kind, known in named if known.nation in nations]

    def _likeliest(self, named: list[tuple[str, KnownName]]) -> list[tuple[str, KnownName]]:
        """Keep the likeliest namesakes: those in the export, of the entry's nation, and of the best rank."""
        # A name was unambiguous where the row was exported, so it means a record that was there.
        for preferred in (self.catalog.exported, self.referenced) if self.entry.draft.origin else ():
            if pairs := [pair for pair in named if f"{pair[0]}/{pair[1].key}" in preferred]:
                named = pairs
                break
        nation = self.entry.values.get("nation")
        if nation and len({collection for collection, _ in named}) == 1:
            named = [pair for pair in named if pair[1].nation == nation] or named
        leaders = best_ranked([known for _, known in named])
        return [pair for pair in named if pair[1] in leaders]

    def _stub_or_error(self, name: str, among: Sequence[str], path: FieldPath) -> str:
        """Create a stub and return its reference, if `creates` allows. Or add an error and return ""."""
        given = self.entry.draft.stubs.get(name)
        stub = given if given and given.collection in among else Draft(collection_for_stub(name, among), {})
        hint = "" if stub is given else self._hint(name, among)
        if stub.collection in self.creates and (reference := self._create_stub(name, stub)):
            is_source = stub.collection == "sources"
            noun, kind = ("source", Kind.NEW_SOURCE) if is_source else ("stub", Kind.NEW_STUB)
            text = "{} was unknown, so {} is a new {}.{}"
            self.notice(path, Message(text, quoted(name), Term(reference, "it"), noun, hint), kind)
            return reference
        kinds = [COLLECTIONS[collection].singular for collection in among]
        expected = f"{', '.join(kinds[:-1])} or {kinds[-1]}" if len(kinds) > 1 else kinds[0]
        kind = Kind.UNKNOWN_SYSTEM if stub.collection in CARRIED else Kind.OTHER
        self.entry.error(path, f"Unknown {expected} {quoted(name)}.{hint}", kind)
        return ""

    def _hint(self, name: str, among: Sequence[str]) -> str:
        """Return a sentence that says an unknown name was deleted, or that suggests a similar one."""
        indexes = map(self.catalog.index, among)
        if any(name in index.taken or index.named(name, retired=True) for index in indexes):
            return " It was deleted from this catalog."
        return self.catalog.hint(name, tuple(among))

    def _create_stub(self, name: str, given: Draft) -> str:
        """Add a stub with what its name or its line gives away. Return its reference, or "" if invalid."""
        collection = given.collection
        values: Record = {"name": name}
        if collection != "sources":
            values |= {"remarks": STUB, **infer_fields(name, collection)}
        if COLLECTIONS[collection].is_platform:
            values["nation"] = self.entry.values.get("nation")
        stub = validate_draft(Draft(collection, values | given.values))
        identity.identify(stub, self.catalog)
        if stub.failed:
            return ""
        cited = {
            field: citation | {"source": self.find(citation["source"], ["sources"], ("sources",)).key}
            for field, citation in stub.values.get("citations", {}).items()
        }
        sources = list({citation["source"]: None for citation in cited.values()})
        self.catalog.lines_read.clear()
        record = {**stub.collection.blank, **stub.values, "key": stub.key}
        self.catalog.edits[stub.reference] = record | {"citations": cited, "sources": sources}
        return stub.reference
