"""What is possible, but more likely a slip. A write warns of it, and `annex verify` lists it."""

from collections.abc import Iterator

from annexes.fields import Number
from annexes.schema.collections import Collection
from rules.display import number
from rules.records import Record


def unlikely(collection: Collection, record: Record) -> Iterator[tuple[str, str]]:
    """Each such field, with what to say of it."""
    for name, field in collection.fields.items():
        if isinstance(field, Number) and record[name] is not None and not field.is_usual(record[name]):
            unit = "" if field.unit == "year" else f" {field.unit}".rstrip()
            low, high = map(number, field.usual)
            yield name, f"{field.label} {number(record[name])}{unit} is unlikely: {low} to {high} is usual."
    light, standard = record.get("light_tons"), record.get("standard_tons")
    if light and standard and standard < light:
        yield (
            "standard_tons",
            f"Standard displacement ({standard:,}) is below light ({light:,}), which is unlikely.",
        )
