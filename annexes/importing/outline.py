"""Divides a text into listings, and each listing into its first line and its labelled items."""

from collections import Counter
from dataclasses import dataclass, field

from annexes.importing.labels import (
    BREAKDOWN,
    GAP,
    SIDE,
    SIDE_LABELS,
    VERBATIM,
    Label,
    ListingLine,
    opens_section,
)
from annexes.schema.collections import Collection

_REPEATABLE = (*SIDE_LABELS, "units")


@dataclass(slots=True)
class ListingItem:
    """A label with its value, and the lines that follow it."""

    label: Label
    line: ListingLine
    following: list[ListingLine] = field(default_factory=list)


@dataclass(slots=True)
class Listing:
    """The lines of one record, grouped by label but not yet parsed."""

    first: ListingLine | None
    nation: ListingItem | None
    """The `Nation:` heading above it, which applies to several listings."""

    items: list[ListingItem] = field(default_factory=list)
    strays: list[ListingLine] = field(default_factory=list)
    votes: Counter[Collection] = field(default_factory=Counter)
    """How many of its labels each collection has."""

    _given: set[tuple[Collection, str]] = field(default_factory=set)

    def add_labels(self, line: ListingLine) -> None:
        """Add an item for each label on the line, and count a vote for each collection that has the label."""
        for label in line.labels:
            self.items.append(ListingItem(label, line))
            self.votes.update(label.fields.keys())
            self._given.update(pair for pair in label.fields.items() if pair[1] not in _REPEATABLE)

    def likeliest_collections(self) -> list[Collection]:
        """Return the collections that know the most of the listing's labels."""
        most = max(self.votes.values(), default=0)
        return [collection for collection, votes in self.votes.items() if votes == most]

    def has_label(self, label: Label) -> bool:
        """Return True if the listing already gives this label's field, and the field cannot be repeated."""
        collections = self.likeliest_collections()
        return any((collection, label.fields.get(collection)) in self._given for collection in collections)

    def open_section(self) -> ListingItem | None:
        """Return the item that a plain line would continue, or None."""
        last = self.items[-1] if self.items else None
        if last and (opens_section(last.label.fields) or any(map(last.label.is_field, SIDE_LABELS))):
            return last
        return last if last and not last.label.value and not last.label.is_field(BREAKDOWN) else None

    def starts_item(self, line: ListingLine) -> bool:
        """Return True if a line that looks labelled starts a new item, and is not text of the open section.

        Within a section, only a label of this kind of listing counts.
        """
        section, label = self.open_section(), line.labels[0]
        if not section or not opens_section(section.label.fields):
            return line.is_labelled or not section or not section.label.fields
        # The rulebook's listings state critical hit armor as a remark.
        if section.label.is_field("remarks") and label.is_field("critical_armor"):
            return False
        return any(collection in label.fields for collection in self.likeliest_collections())


def split_listings(lines: list[ListingLine]) -> list[Listing]:
    """Group the lines into a `Listing` for each record, dropping comments and noting `Nation:` headings."""
    listings: list[Listing] = []
    current: Listing | None = None
    nation: ListingItem | None = None
    for index, line in enumerate(lines):
        if line.blanks_before > 1 and not (line.labels and line.labels[0].is_field(SIDE)):
            current = None
        if _is_comment(line, current):
            continue
        if _is_nation_heading(lines, index, current, nation):
            nation, current = ListingItem(line.labels[0], line), None
            continue
        is_label = bool(line.labels) and (
            current.starts_item(line) if current else _opens_with_label(lines, index)
        )
        if not current or _starts_new_listing(lines, index, current, is_label):
            current = Listing(None if is_label else line, nation)
            listings.append(current)
        if is_label:
            current.add_labels(line)
        elif current.first is not line:
            section = current.open_section()
            (section.following if section else current.strays).append(line)
    return listings


def _opens_with_label(lines: list[ListingLine], index: int) -> bool:
    """Return True if a listing's first line is a label, and not a name that has a colon in it."""
    return lines[index].is_labelled or not _labels_after(lines, index)


def _is_comment(line: ListingLine, current: Listing | None) -> bool:
    """Return True if the line is a rule such as `---`, or starts with # outside the remarks."""
    section = current and current.open_section()
    is_rule = len(line.text) > 2 and not line.text.strip("-=_*")
    return is_rule or (line.text.startswith("#") and not (section and section.label.is_field("remarks")))


def _is_nation_line(line: ListingLine) -> bool:
    return len(line.labels) == 1 and line.labels[0].is_field("nation") and bool(line.labels[0].value)


def _is_nation_heading(
    lines: list[ListingLine], index: int, current: Listing | None, nation: ListingItem | None
) -> bool:
    """Return True if this is a `Nation:` line for all the listings that follow."""
    line, following = lines[index], lines[index + 1 : index + 2]
    if not _is_nation_line(line) or not following:
        return False
    if following[0].is_labelled and not following[0].labels[0].is_field("name"):
        return not current and following[0].blanks_before > 1
    if not current or current.has_label(line.labels[0]):
        return True
    return nation is not None and (line.blanks_before > 0 or following[0].blanks_before == 0)


def _starts_new_listing(lines: list[ListingLine], index: int, current: Listing, is_label: bool) -> bool:
    """Return True if line `index` starts the next record, as its name or its `Name:` label."""
    line = lines[index]
    if is_label:
        label = line.labels[0]
        return label.is_field("name") and (current.first is not None or current.has_label(label))
    section = current.open_section()
    if section and (line.text.startswith(VERBATIM) or _is_remark(line, section)):
        return False
    if any(map(current.has_label, _labels_after(lines, index))):
        return True
    is_finished = not section or (bool(section.following) and not opens_section(section.label.fields))
    return is_finished and (line.blanks_before > 0 or not current.items)


def _is_remark(line: ListingLine, section: ListingItem) -> bool:
    """Return True if the line is a sentence of the remarks, or their first line, and so no record's name."""
    if not section.label.is_field("remarks") or line.blanks_before:
        return False
    is_first = not section.label.value and not section.following
    return line.text.endswith(".") or (is_first and not GAP.search(line.text))


def _labels_after(lines: list[ListingLine], index: int) -> list[Label]:
    """Return the labels on the lines directly after line `index`, up to a section or the next listing."""
    labels: list[Label] = []
    for ahead in range(index + 1, min(len(lines), index + 60)):
        line = lines[ahead]
        if not line.is_labelled or line.blanks_before > 1 or line.labels[0].is_field("name"):
            break
        heads_more = ahead + 1 < len(lines) and not lines[ahead + 1].is_labelled
        if _is_nation_line(line) and heads_more and (line.blanks_before or labels):
            break
        labels += line.labels
        if opens_section(line.labels[-1].fields):
            break
    return labels
