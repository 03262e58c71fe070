"""`?fields=` and `?include=`. Without them, a stored document goes out as it is, unparsed."""

from collections.abc import Mapping
from dataclasses import dataclass

import orjson

import rules
from annexes.problems import BadParameter
from annexes.reading import Reader
from annexes.schema.collections import Collection
from api.parameters import FIELDS, INCLUDE
from rules.errors import quoted
from rules.names import did_you_mean
from rules.records import Record
from rules.references import Reference


@dataclass(frozen=True)
class Projection:
    """Which fields of a document to send, and whether to add the documents that it refers to."""

    fields: tuple[str, ...] | None
    includes: bool

    @classmethod
    def parse(cls, collection: Collection, query: Mapping[str, str]) -> "Projection":
        """Build from the query's `fields` and `include`. Raise `BadParameter` for an unknown field."""
        fields = None
        if (listed := FIELDS.read(query)) is not None:
            fields = tuple(_resolve_field(collection, name.strip()) for name in listed.split(","))
        return cls(fields, INCLUDE.read(query) is not None)

    def select_all(self, bodies: list[bytes]) -> list[object]:
        """Return the documents for a response: cut down to `fields`, or else whole and unparsed."""
        return [orjson.Fragment(body) if self.fields is None else self.select(body) for body in bodies]

    def select(self, body: str | bytes) -> Record:
        """Parse a document, and return it cut down to `fields` and its key."""
        whole: Record = orjson.loads(body)
        if self.fields is None:
            return whole
        kept = {name: value for name, value in whole.items() if name in self.fields or name == "key"}
        derived = {
            name: value for name, value in whole["derived"].items() if f"derived.{name}" in self.fields
        }
        return {**kept, "derived": kept.get("derived", derived)} if derived else kept

    def included(self, bodies: Mapping[Reference, str | bytes], reader: Reader) -> dict[str, object]:
        """Return `{"included": ...}` with all that these documents refer to, or `{}` if not asked for."""
        if not self.includes:
            return {}
        subjects: dict[str, Record] = {reference: orjson.loads(body) for reference, body in bodies.items()}
        related = reader.fetch_related(subjects)
        return {"included": {str(target): document for target, document in related.items()}}


def _resolve_field(collection: Collection, name: str) -> str:
    """Return a field's full name, such as `derived.damage_points` for `damage_points`, or raise."""
    derived = [f"derived.{member}" for member in rules.DERIVED_TYPES[collection.name].__annotations__]
    known = [*collection.fields, "derived", *derived]
    if match := next((path for path in (name, f"derived.{name}") if path in known), None):
        return match
    hint = did_you_mean(name, known)
    raise BadParameter("fields", f"{collection.name} have no field {quoted(name)}.{hint}")
