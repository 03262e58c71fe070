"""Imports listings: ships and aircraft as the annexes print them (2.2.1, 2.2.2), and forces by side."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from annexes.drafts import UNKNOWN_ORIGIN, Draft, Origin, Scope
from annexes.importing import limits
from annexes.importing.job import ImportJob
from annexes.importing.labels import (
    AIRFIELD,
    ANNEX,
    BREAKDOWN,
    GAP,
    LISTING_COLLECTIONS,
    NEUTRAL,
    ORDERS,
    REVISION,
    SIDE,
    SIDE_LABELS,
    TEAM,
    VERBATIM,
    ListingLine,
    parse_lines,
)
from annexes.importing.outline import Listing, ListingItem, split_listings
from annexes.importing.record_builder import RecordBuilder
from annexes.importing.results import Unusable
from annexes.notation.cells import CellReader
from annexes.notation.export_marks import is_revision, parse_origin
from annexes.notation.forces import NO_TEAM, parse_airfield
from annexes.notation.headings import vocabulary
from annexes.notation.lists import quote_if, split_entries
from annexes.notation.numerals import detect_decimal_mark
from annexes.notation.parsed_cell import FileStyle, ParsedCell
from annexes.problems import FieldPath, InvalidValue, Kind, Place
from annexes.schema.collections import Collection, collection_named
from annexes.schema.parts import Parts
from rules.errors import quoted
from rules.flags import parse_flag
from rules.names import did_you_mean, fold
from rules.records import Record

_EXPORTED_KEY_LINE = re.compile(r"Key: .{29,} {4}Annex: \w+")
"""Its padding is all that marks a listing as an export of 0.1.0 or 0.2.0, which wrote no Revision line."""


@dataclass(slots=True)
class _ListingFile:
    """A file's lines and decimal mark, with a cached reader for each label that it uses."""

    name: str
    lines: list[str]
    decimal_mark: str
    readers: dict[tuple[Collection, str, bool], CellReader | None] = field(default_factory=dict)

    def place(self, line_number: int) -> Place:
        return Place(self.name, line=line_number, text=self.lines[line_number - 1].strip())

    def reader(self, collection: Collection, label: str, literal: bool = False) -> CellReader | None:
        """Return the cached reader for a label's values, or None if the collection has no such field."""
        key = (collection, label, literal)
        if key not in self.readers:
            heading, style = vocabulary(collection).find(label), FileStyle(self.decimal_mark, literal=literal)
            self.readers[key] = CellReader(collection, heading, style) if heading else None
        return self.readers[key]


def read_listings(file: str, text: str, job: ImportJob) -> None:
    """Add a draft to the job for each listing in the text. Raise `Unusable` if there is none."""
    limits.check(text.count("\n"), limits.LINES, "lines")
    raw_lines = text.split("\n")
    limits.check(max(map(len, raw_lines)), limits.CELL_CHARACTERS, "characters in one line")
    collections = LISTING_COLLECTIONS if job.annex in (None, *LISTING_COLLECTIONS) else (job.annex,)
    lines = parse_lines(text, tuple(filter(None, collections)))
    values = (label.value for line in lines[:5000] for label in line.labels if label.value[:1].isdigit())
    source = _ListingFile(file, raw_lines, detect_decimal_mark(values))
    listings = split_listings(lines)
    candidates = (listing.likeliest_collections() for listing in listings)
    certain = Counter(likely[0] for likely in candidates if len(likely) == 1)
    commonest = [collection for collection, _ in certain.most_common()]
    preferred = [*filter(None, [job.annex]), *commonest, *LISTING_COLLECTIONS]
    drafts_before = len(job.reading.drafts)
    for listing in listings:
        collection = _likeliest_collection(listing, preferred)
        if _is_title(listing, collection, job):
            line = listing.first or listing.items[0].line
            message = f"{quoted(line.text)} is taken for a heading, and is not imported."
            job.reading.notice(Kind.SKIPPED_LINE, message, source.place(line.number))
        else:
            job.add(_ListingReader(listing, collection, source, job).build_draft())
    if len(job.reading.drafts) == drafts_before:
        raise Unusable(
            "It holds no listing or table. A listing is a name, then lines such as Nation: Norway."
        )


def _likeliest_collection(listing: Listing, preferred: list[Collection]) -> Collection:
    """Return the collection on the listing's Annex line, else the first preferred one that fits it best."""
    stated = (collection_named(item.label.value) for item in listing.items if item.label.is_field(ANNEX))
    likely = listing.likeliest_collections() or preferred
    fitting = (collection for collection in preferred if collection in likely)
    return next(filter(None, stated), None) or next(fitting)


def _is_title(listing: Listing, collection: Collection, job: ImportJob) -> bool:
    """Return True if a supposed listing is only a heading: it has no known label, and is no bare record."""
    has_nation = listing.nation or "nation" in job.settings(collection)
    return not listing.votes and not (listing.first and (has_nation or GAP.search(listing.first.text)))


class _ListingReader:
    """Builds the draft of one listing."""

    def __init__(
        self, listing: Listing, collection: Collection, source: _ListingFile, job: ImportJob
    ) -> None:
        self.listing, self.collection, self.source = listing, collection, source
        self.builder = RecordBuilder(collection, job.reading, source.place)
        self.part_lines: dict[str, list[int]] = defaultdict(list)
        self.sides: dict[str, Record] = {}
        self.side: Record | None = None
        self.airfields: list[Record] = []
        self.origin: Origin | None = None
        self.job = job

    def build_draft(self) -> Draft:
        """Parse one record's lines into a draft, reporting errors and notices to the job."""
        listing, builder = self.listing, self.builder
        if any(_EXPORTED_KEY_LINE.fullmatch(item.line.text) for item in listing.items[:2]):
            self.origin = UNKNOWN_ORIGIN
        if listing.first:
            self._read_name_line(listing.first)
        for item in listing.items:
            self._read_item(item)
        if listing.nation and "nation" not in builder.values and "nation" in self.collection.fields:
            self._read_item(listing.nation)
        for line in listing.strays:
            message = f"{quoted(line.text)} has no label, and is not in a section such as Weapons."
            builder.error(message, line.number)
        if self.sides:
            builder.values.setdefault("sides", list(self.sides.values()))
        if self.airfields:
            builder.values["airfields"] = [*self.airfields, *builder.values.get("airfields", ())]
        place = self.source.place((listing.first or listing.items[0].line).number)
        values = builder.finish()
        scope = Scope.REPLACE if self.job.options.replace else Scope.SECTIONS
        # A copied listing with its key removed is a new record, whatever revision came along with it.
        origin = self.origin if "key" in values and scope is Scope.SECTIONS else None
        draft = Draft(self.collection.name, values, scope, place, self.locate, builder.broken, origin)
        if not self.job.annex and not any(item.label.is_field(ANNEX) for item in listing.items):
            likely = listing.likeliest_collections()
            draft.also_fits = tuple(other.name for other in likely if other != self.collection)
        return draft

    def locate(self, path: FieldPath) -> Place | None:
        """Return the place of the line that gave the field or part at `path`, or None."""
        lines = self.part_lines.get(str(path[0]), [])
        if len(path) > 1 and isinstance(path[1], int) and path[1] < len(lines):
            return self.source.place(lines[path[1]])
        # A notice about some of a force's units must not point at the first.
        number = None if path == ("units",) else self.builder.spots.get(str(path[0]))
        return self.source.place(number) if number else None

    def _read_name_line(self, line: ListingLine) -> None:
        """Store the name from a listing's first line, and the type if one follows the widest gap."""
        text = line.text
        gaps = reversed(list(GAP.finditer(text)))
        gap = max(gaps, key=lambda gap: len(gap[0].replace("\t", "    ")), default=None)
        kind = self.source.reader(self.collection, "type")
        if gap and kind:
            self.builder.add_cell(kind, text[gap.end() :], line.number)
            text = text[: gap.start()]
        self.builder.add_parsed(ParsedCell({"name": text}), text, line.number)

    def _read_item(self, item: ListingItem) -> None:
        """Parse one label's value and following lines into the record, or report what is wrong with them."""
        label, number = item.label, item.line.number
        name = label.fields.get(self.collection)
        if name in SIDE_LABELS:
            self._read_side(name, item)
        elif name == REVISION and is_revision(label.value):
            self.origin = parse_origin(label.value)
        elif name == REVISION and label.value.startswith("rev "):
            message = f"{quoted(label.value)} is not a revision. Restore it, or remove the line."
            self.builder.error(message, number)
        elif name == ANNEX and not collection_named(label.value):
            self.builder.error(f"There is no collection {quoted(label.value)}.", number)
        elif name not in (ANNEX, BREAKDOWN):
            text, literal = _item_text(item)
            reader = self.source.reader(self.collection, label.text, literal)
            if not reader:
                self._report_unknown_label(item)
            elif isinstance(reader.field, Parts):
                inline = [(number, entry) for entry in split_entries(label.value)]
                for line, entry in inline + _numbered_texts(item.following):
                    self._add_parts(reader, entry, line)
            elif text:
                self.builder.add_cell(reader, text, number)

    def _add_parts(self, reader: CellReader, text: str, number: int) -> None:
        """Add the text's parts (mounts, sensors, units) to the record, and remember their line number."""
        parsed = reader.parse_part_lines([text])
        self.part_lines[reader.name] += [number] * len(parsed.values[reader.name])
        self.builder.add_parsed(parsed, text, number)

    def _report_unknown_label(self, item: ListingItem) -> None:
        """Add a notice of an unknown label, or an error if it looks misspelled or has lines under it."""
        spellings = [text for field in self.collection.fields.values() for text in (field.label, *field.also)]
        hint = did_you_mean(item.label.text, spellings)
        message = f"A listing of {self.collection.name} has no label {quoted(item.label.text)}"
        if item.following or (hint and not item.label.fields):
            self.builder.error(f"{message}.{hint}", item.line.number)
        else:
            place = self.source.place(item.line.number)
            self.job.reading.notice(Kind.IGNORED_LABEL, f"{message}, so it is ignored.", place)

    def _read_side(self, name: str, item: ListingItem) -> None:
        """Store what a label says of a force's side, and the units under it. With no side, add an error."""
        number, units = item.line.number, item.following
        if name == SIDE and item.label.value:
            side_name = item.label.value
            self.side = self.sides.setdefault(fold(side_name) or side_name, {"name": side_name})
            self.builder.spots.setdefault("sides", number)
        elif self.side is None or name == SIDE:
            self.builder.error("A side must be named first, like Side: Blue.", number)
            return
        else:
            # After text on the label's own line, or set off by >, the plain lines are units again.
            text_lines = [line for line in units if line.text.startswith(VERBATIM)]
            text_lines = text_lines if text_lines or item.label.value or name != ORDERS else units
            text, literal = _item_text(ListingItem(item.label, item.line, text_lines))
            try:
                self._add_to_side(self.side, name, text, number, literal=literal)
            except InvalidValue as unfit:
                self.builder.error(f"{item.label.text} {unfit.message}", number)
            units = [line for line in units if line not in text_lines]
        reader = self.source.reader(self.collection, "units")
        assert reader, "Only a force has sides, and a force has units."
        for line, text in _numbered_texts(units):
            self._add_parts(reader, f"{quote_if(':', self.side['name'])}: {text}", line)

    def _add_to_side(self, side: Record, name: str, text: str, number: int, *, literal: bool) -> None:
        """Store a side's player, orders, team or airfields, or raise `InvalidValue`."""
        if name == AIRFIELD:
            airfields = [parse_airfield(entry, side["name"]) for entry in split_entries(text) or [text]]
            self.airfields += airfields
            self.part_lines["airfields"] += [number] * len(airfields)
        elif name not in (TEAM, NEUTRAL):
            side[name] = text or None
        elif text:
            is_neutral = parse_flag(text.rstrip("."))
            if name == NEUTRAL and is_neutral is None:
                raise InvalidValue(f"must be yes or no, not {quoted(text)}.")
            if name == NEUTRAL:
                team = NEUTRAL if is_neutral else None
            else:
                team = text if literal or fold(text) not in NO_TEAM else None
            if team and side.get(TEAM) and fold(side[TEAM]) != fold(team):
                raise InvalidValue(f"gives {side['name']} two teams, {side[TEAM]} and {team}. Keep one.")
            side[TEAM] = team or side.get(TEAM)


def _numbered_texts(lines: list[ListingLine]) -> list[tuple[int, str]]:
    """Return (line number, text without any leading `>`) for each line."""
    return [(line.number, line.text.removeprefix(VERBATIM).strip()) for line in lines]


def _item_text(item: ListingItem) -> tuple[str, bool]:
    """Return (the label's value joined with the lines under it, whether all is marked verbatim by `>`)."""
    texts = [item.label.value]
    for line in item.following:
        verbatim = line.text.startswith(VERBATIM)
        texts += [""] * line.blanks_before + [line.text[1:].removeprefix(" ") if verbatim else line.text]
    literal = not item.label.value and all(line.text.startswith(VERBATIM) for line in item.following)
    return "\n".join(texts).strip(), literal
