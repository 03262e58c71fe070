"""Each sheet and column of an import as a row of boxes, and what the user changed in them.

The boxes of a kind share one name, and go in order. Each comes with what it showed, so that only a real
change becomes a choice, and the importer goes on working out the rest.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from django.http import QueryDict

from annexes import importing
from annexes.notation.headings import vocabulary
from annexes.notation.units import convertible_units, is_measure, unit_named
from annexes.schema.collections import COLLECTIONS

CHOSEN = "!"
"""The prefix of a shown value that the user has chosen already."""


@dataclass(frozen=True)
class Choices:
    """The collection that the user chose for each sheet, and the field for each column."""

    sheets: dict[str, str]
    mapping: dict[str, str]
    """Each value is a field, a field with a unit in brackets, or `ignore`."""

    @classmethod
    def from_post(cls, data: QueryDict) -> "Choices":
        """Return the choices in a posted review form: the boxes that the user has changed."""

        def zip_posted(*names: str) -> Iterable[tuple[str, ...]]:
            return zip_longest(*map(data.getlist, names), fillvalue="")

        sheet_rows = list(zip_posted("sheet", "lists", "listed", "lists_shown"))
        sheets = {sheet: lists for sheet, lists, _, shown in sheet_rows if lists and lists != shown}
        # The fields of one collection mean nothing in another.
        changed = {sheet for sheet, lists, was, _ in sheet_rows if was not in ("", lists)}
        mapping = {}
        for column, field, unit, shown in zip_posted("column", "field", "unit", "shown"):
            was, _, was_in = shown.partition("/")
            is_choice = shown.startswith(CHOSEN) or (field, unit) != (was, was_in)
            if is_choice and column.rpartition("!")[0] not in changed:
                # A unit that was shown for another field is not this one's.
                is_in_unit = unit and field == was.removeprefix(CHOSEN)
                mapping[column] = f"{field} ({unit})" if is_in_unit else field or "ignore"
        return cls(sheets, mapping)

    def sheet_context(self, survey: importing.Survey) -> dict[str, object]:
        """Return the template context for a worksheet: its collection, and each column's field and unit."""
        lists = self.sheets.get(survey.id, survey.collection)
        collection = COLLECTIONS.get(lists)
        fields = collection.fields if collection else {}
        labels = {name: field.label for name, field in fields.items() if not field.system} or {"name": "Name"}
        columns = []
        for column in survey.columns:
            key = f"{survey.id}!#{column.position}"
            chosen = self.mapping.get(key, "")
            heading = vocabulary(collection).find(chosen) if collection and chosen else None
            name = heading.name if heading else "name" if chosen == "name" else column.field
            field_unit = unit_named(fields[name].unit if name in fields else "")
            usual_unit = (column.unit or field_unit.name) if is_measure(field_unit) else ""
            unit = heading.unit.name if heading and heading.unit else usual_unit
            labels |= {name: fields[name].label} if name in fields else {}
            units = [other.name for other in convertible_units(field_unit)] if is_measure(field_unit) else []
            if collection and (heading.vague if heading else column.vague and not chosen):
                name = vocabulary(collection).families[name].noun
                labels[name] = f"{name.capitalize()}, as each row shows"
            shown = f"{CHOSEN if chosen else ''}{name}/{unit}"
            columns.append(
                {"survey": column, "key": key, "field": name, "unit": unit, "units": units, "shown": shown}
            )
        return {
            "survey": survey,
            "lists": lists,
            "shown": CHOSEN if survey.id in self.sheets else lists,
            "fields": sorted(labels.items(), key=lambda pair: pair[1]),
            "columns": columns,
        }
