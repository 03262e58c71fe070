"""Lists of counted references: a ship's sensors, a mount's loads, a loadout's weapons."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from django.db import models

from annexes.fields import Declared, GroupField, Link, Text, Whole
from annexes.problems import FieldPath, InvalidValue
from annexes.schema.parts.base import Labels, Linker, ModelRow, Parts
from rules.collections import LETTERS
from rules.records import Record
from rules.references import Reference

_ITEM = re.compile(r'(?:"[^"]*"|\d,\d|[^,"])+')
_COUNTED = re.compile(r"(\d{1,9}) ?[x×]? (.+)")
_LETTERS = re.compile(r"(.*[^\s,]) ([A-Z](?: ?, ?[A-Z])*)", re.IGNORECASE)
_QUOTES = str.maketrans("“”„", '"""')
COUNT = Whole("Count", "How many; 1 if left out.", minimum=1, maximum=100_000)


def annex_letter(reference: str) -> str:
    return LETTERS[Reference(reference).collection]


class Links:
    """The foreign keys through which one table's rows refer to one record, whichever collection it is in."""

    def __init__(self, model: type[models.Model], *, exclude: str = "") -> None:
        links = [field for field in model._meta.fields if isinstance(field, Link) and field.name != exclude]
        self.model = model
        self.columns = {link.target: link.name for link in links}
        self.among = tuple(self.columns)

    def to_row(self, reference: str | None) -> dict[str, str]:
        """Return {foreign key's name: key} for the reference, or {} if there is none."""
        if not reference:
            return {}
        target = Reference(reference)
        return {self.columns[target.collection]: target.key}

    def from_row(self, row: Record) -> str | None:
        """Return the `collection/key` that the row's foreign keys point to, or None if none is set."""
        return next((f"{name}/{row[column]}" for name, column in self.columns.items() if row[column]), None)

    def owners_using(self, collection: str, keys: Collection[str]) -> set[str]:
        """Return the keys of the records that own a row referring to any of these keys of `collection`."""
        if collection not in self.columns:
            return set()
        rows = self.model._default_manager.filter(**{f"{self.columns[collection]}__in": keys})
        # A part of a part has `key/id` for its owner.
        return {owner.partition("/")[0] for owner in rows.values_list("owner", flat=True).distinct()}


def rows_in_order(model: type[models.Model]) -> Iterator[Record]:
    """Return all of the model's rows as dicts, ordered by position."""
    names = [field.name for field in model._meta.fields]
    return model._default_manager.order_by("position").values(*names).iterator()


class Fittings(Parts):
    """Each item is `{count, <role>: reference}`, and any other fields that the model declares."""

    def __init__(
        self, model: type[models.Model], role: str, name: str, *wording: str, also: Sequence[str] = ()
    ) -> None:
        super().__init__(name, *wording, also=also)
        self.role, self.links = role, Links(model)
        self.extras = {
            field.name: field
            for field in model._meta.fields
            if isinstance(field, Declared) and not isinstance(field, Link) and field.name != "count"
        }
        reference = Text(
            role, f"`collection/key`, in {', '.join(self.links.among)}. A name will do.", required=True
        )
        may_be_zero = getattr(model._meta.get_field("count"), "minimum", 1) == 0
        count = Whole("Count", str(COUNT.help_text), maximum=COUNT.maximum) if may_be_zero else COUNT
        self.shape = GroupField(required=True, count=count, **{role: reference}, **self.extras)

    def parse_item(self, item: object, stored: list[Record], path: FieldPath, linker: Linker) -> list[Record]:
        """Return a line's fittings, or an object's one fitting, with names resolved to references."""
        if isinstance(item, str):
            return self.parse_line(item, path, linker)
        fitting = self.shape.accept(item)
        reference = linker.find(fitting[self.role], self.links.among, (*path, self.role))
        return [fitting | {"count": fitting["count"] or 1, self.role: reference}]

    def parse_line(self, line: str, path: FieldPath, linker: Linker) -> list[Record]:
        """Parse a line such as `SPS-40, 2 SPS-55 J` into fittings. Annex letters may end the line."""
        return [
            {"count": count, self.role: linker.find(name, self.links.among, path, letters)}
            for count, name, letters in self.split_line(line, linker)
        ]

    def split_line(self, line: str, linker: Linker) -> list[tuple[int, str, list[str]]]:
        """Return the count, the name and the possible annex letters of each fitting on a line."""
        line, letters = self._split_annex_letters(line.translate(_QUOTES), linker)
        if line.count('"') % 2:
            raise InvalidValue("has a quotation mark that is never closed.")
        texts = [text.strip() for text in _ITEM.findall(line) if text.strip()]
        return [
            (*self.split_count(text, linker), [letters[index]] if len(letters) == len(texts) else letters)
            for index, text in enumerate(texts)
        ]

    def split_count(self, text: str, linker: Linker) -> tuple[int, str]:
        """Split text into (count, name). A leading number is a count, unless it is part of a known name."""
        match = _COUNTED.fullmatch(text)
        if not match or linker.knows(text, self.links.among):
            return 1, text.strip('"')
        try:
            return self.shape.members["count"].accept(int(match[1])), match[2].strip('"')
        except InvalidValue as unfit:
            raise unfit.within("count") from None

    def _split_annex_letters(self, line: str, linker: Linker) -> tuple[str, list[str]]:
        """Return (line without its closing annex letters, those letters), or (line, []) if it has none."""
        match = _LETTERS.fullmatch(line)
        if not match:
            return line, []
        letters = re.findall("[A-Z]", match[2].upper())
        last_name = self.split_count(line.rpartition(",")[2].strip(), linker)[1]
        allowed = {LETTERS[name] for name in self.links.among}
        if set(letters) <= allowed and not linker.knows(last_name, self.links.among):
            return match[1], letters
        return line, []

    def format_item(self, fitting: Record, labels: Labels, *, always_count: bool = False) -> str:
        """Return one fitting as text, such as `2 SPS-55`. A count of 1 is left out by default."""
        reference = fitting[self.role]
        name = labels(reference)
        if '"' in name.translate(_QUOTES):
            name = Reference(reference).key
        elif re.search(r"[,;:]|^\d+ ?[x×]? | [A-Za-z]$", name):
            name = f'"{name}"'
        return f"{fitting['count']} {name}" if always_count or fitting["count"] != 1 else name

    def format_lines(self, parts: list[Record], labels: Labels) -> list[str]:
        """Return lines such as `SPS-40, 2 SPS-55 J`, each of up to four fittings from one annex."""
        runs: list[tuple[str, list[str]]] = []
        for fitting in parts:
            letter = annex_letter(fitting[self.role])
            if not runs or runs[-1][0] != letter or len(runs[-1][1]) == 4:
                runs.append((letter, []))
            runs[-1][1].append(self.format_item(fitting, labels))
        return [f"{', '.join(texts)} {letter}" for letter, texts in runs]

    def references(self, parts: list[Record]) -> Iterator[str]:
        return (fitting[self.role] for fitting in parts)

    def replace_reference(self, parts: list[Record], old: str, new: str) -> list[Record]:
        """Return a copy with `old` changed to `new`. Raise `InvalidValue` if `new` cannot be fitted there."""
        is_used = any(fitting[self.role] == old for fitting in parts)
        if is_used and Reference(new).collection not in self.links.among:
            raise InvalidValue(f"among their {self.label.lower()}")
        return [fitting | {self.role: new} if fitting[self.role] == old else fitting for fitting in parts]

    def to_rows(self, owner: str, parts: list[Record]) -> Iterator[ModelRow]:
        for position, fitting in enumerate(parts):
            link = self.links.to_row(fitting[self.role])
            yield self.links.model, fitting | {"owner": owner, "position": position} | link

    def load_by_owner(self) -> dict[str, list[Record]]:
        lists = defaultdict(list)
        for row in rows_in_order(self.links.model):
            extras = {name: row[name] for name in self.extras}
            lists[row["owner"]].append({"count": row["count"], self.role: self.links.from_row(row), **extras})
        return lists

    def owners_using(self, collection: str, keys: Collection[str]) -> set[str]:
        return self.links.owners_using(collection, keys)

    def parse_nested(self, items: Sequence[object], path: FieldPath, linker: Linker) -> list[Record]:
        """Parse a list that is nested in a part, such as a mount's loads, and return its fittings."""
        parsed = (self.parse_item(item, [], (*path, index), linker) for index, item in enumerate(items))
        return [fitting for fittings in parsed for fitting in fittings]
