"""Divides a text into listings, and each listing into its first line and its labelled items."""

from collections import Counter
from dataclasses import dataclass, field

from annexes.importing.labels import BREAKDOWN, GAP, ORDERS, PLAYER, SIDE, VERBATIM, Label, Line, takes_lines
from annexes.schema.collections import Collection

_REPEATABLE = (SIDE, PLAYER, ORDERS, "units")


@dataclass(slots=True)
class Item:
    """A label with its value, and the lines that follow it."""

    label: Label
    line: Line
    following: list[Line] = field(default_factory=list)


@dataclass(slots=True)
class Listing:
    """The lines of one record, grouped by label but not yet parsed."""

    first: Line | None
    nation: Item | None
    """The `Nation:` heading above it, which applies to several listings."""

    items: list[Item] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)
    votes: Counter[Collection] = field(default_factory=Counter)
    """How many of its labels each collection has."""

    _given: set[tuple[Collection, str]] = field(default_factory=set)

    def add(self, line: Line) -> None:
        """Add an item for each label on the line, and count a vote for each collection that has the label."""
        for label in line.labels:
            self.items.append(Item(label, line))
            self.votes.update(label.fields.keys())
            self._given.update(pair for pair in label.fields.items() if pair[1] not in _REPEATABLE)

    def likeliest(self) -> list[Collection]:
        """Return the collections that know the most of the listing's labels."""
        most = max(self.votes.values(), default=0)
        return [collection for collection, votes in self.votes.items() if votes == most]

    def has(self, label: Label) -> bool:
        """Return True if the listing already gives this label's field, and the field cannot be repeated."""
        return any((likely, label.fields.get(likely)) in self._given for likely in self.likeliest())

    def section(self) -> Item | None:
        """Return the item that a plain line would continue, or None."""
        last = self.items[-1] if self.items else None
        if last and (takes_lines(last.label.fields) or last.label.names(PLAYER)):
            return last
        return last if last and not last.label.value and not last.label.names(BREAKDOWN) else None

    def ends_section(self, line: Line) -> bool:
        """Return True if a line that looks labelled starts a new item, and is not text of the open section.

        Within a section, only a label of this kind of listing counts.
        """
        section, label = self.section(), line.labels[0]
        if not section or not takes_lines(section.label.fields):
            return line.is_labelled or not section or not section.label.fields
        # The rulebook's listings state critical hit armor as a remark.
        if section.label.names("remarks") and label.names("critical_armor"):
            return False
        return any(collection in label.fields for collection in self.likeliest())


def listings_in(lines: list[Line]) -> list[Listing]:
    listings: list[Listing] = []
    current: Listing | None = None
    nation: Item | None = None
    for index, line in enumerate(lines):
        if line.blanks_before > 1 and not (line.labels and line.labels[0].names(SIDE)):
            current = None
        if _is_comment(line, current):
            continue
        if _is_nation_heading(lines, index, current, nation):
            nation, current = Item(line.labels[0], line), None
            continue
        is_label = bool(line.labels) and (
            current.ends_section(line) if current else _opens_with_label(lines, index)
        )
        if not current or _starts_new_listing(lines, index, current, is_label):
            current = Listing(None if is_label else line, nation)
            listings.append(current)
        if is_label:
            current.add(line)
        elif current.first is not line:
            section = current.section()
            (section.following if section else current.strays).append(line)
    return listings


def _opens_with_label(lines: list[Line], index: int) -> bool:
    """Return True if a listing's first line is a label, and not a name that has a colon in it."""
    return lines[index].is_labelled or not _labels_after(lines, index)


def _is_comment(line: Line, current: Listing | None) -> bool:
    """Return True if the line is a rule such as `---`, or starts with # outside the remarks."""
    section = current and current.section()
    is_rule = len(line.text) > 2 and not line.text.strip("-=_*")
    return is_rule or (line.text.startswith("#") and not (section and section.label.names("remarks")))


def _is_nation_line(line: Line) -> bool:
    return len(line.labels) == 1 and line.labels[0].names("nation") and bool(line.labels[0].value)


def _is_nation_heading(lines: list[Line], index: int, current: Listing | None, nation: Item | None) -> bool:
    """Return True if this is a `Nation:` line for all the listings that follow."""
    line, following = lines[index], lines[index + 1 : index + 2]
    if not _is_nation_line(line) or not following:
        return False
    if following[0].is_labelled and not following[0].labels[0].names("name"):
        return not current and following[0].blanks_before > 1
    if not current or current.has(line.labels[0]):
        return True
    return nation is not None and (line.blanks_before > 0 or following[0].blanks_before == 0)


def _starts_new_listing(lines: list[Line], index: int, current: Listing, is_label: bool) -> bool:
    line = lines[index]
    if is_label:
        return line.labels[0].names("name") and (current.first is not None or current.has(line.labels[0]))
    section = current.section()
    if section and (line.text.startswith(VERBATIM) or _is_remark(line, section)):
        return False
    if any(map(current.has, _labels_after(lines, index))):
        return True
    is_finished = not section or (bool(section.following) and not takes_lines(section.label.fields))
    return is_finished and (line.blanks_before > 0 or not current.items)


def _is_remark(line: Line, section: Item) -> bool:
    """Return True if the line is a sentence of the remarks, or their first line, and so no record's name."""
    if not section.label.names("remarks") or line.blanks_before:
        return False
    is_first = not section.label.value and not section.following
    return line.text.endswith(".") or (is_first and not GAP.search(line.text))


def _labels_after(lines: list[Line], index: int) -> list[Label]:
    """Return the labels on the lines directly after line `index`, up to a section or the next listing."""
    labels: list[Label] = []
    for ahead in range(index + 1, min(len(lines), index + 60)):
        line = lines[ahead]
        if not line.is_labelled or line.blanks_before > 1 or line.labels[0].names("name"):
            break
        heads_more = ahead + 1 < len(lines) and not lines[ahead + 1].is_labelled
        if _is_nation_line(line) and heads_more and (line.blanks_before or labels):
            break
        labels += line.labels
        if takes_lines(line.labels[-1].fields):
            break
    return labels
