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
class Shape:
    fields: tuple[str, ...] | None
    includes: bool

    @classmethod
    def parse(cls, collection: Collection, given: Mapping[str, str]) -> "Shape":
        listed = FIELDS.read(given)
        fields = (
            None if listed is None else tuple(_member(collection, name.strip()) for name in listed.split(","))
        )
        return cls(fields, INCLUDE.read(given) is not None)

    def documents(self, bodies: list[bytes]) -> list[object]:
        return [orjson.Fragment(body) if self.fields is None else self.parsed(body) for body in bodies]

    def parsed(self, body: str | bytes) -> Record:
        whole: Record = orjson.loads(body)
        if self.fields is None:
            return whole
        kept = {name: value for name, value in whole.items() if name in self.fields or name == "key"}
        derived = {
            name: value for name, value in whole["derived"].items() if f"derived.{name}" in self.fields
        }
        return {**kept, "derived": kept.get("derived", derived)} if derived else kept

    def included(self, bodies: Mapping[Reference, str | bytes], reader: Reader) -> dict[str, object]:
        if not self.includes:
            return {}
        subjects: dict[str, Record] = {reference: orjson.loads(body) for reference, body in bodies.items()}
        return {"included": {str(one): document for one, document in reader.referred_to(subjects).items()}}


def _member(collection: Collection, name: str) -> str:
    """As in a filter, a derived value may go by its bare name."""
    derived = [f"derived.{member}" for member in rules.DERIVED_TYPES[collection.name].__annotations__]
    known = [*collection.fields, "derived", *derived]
    if found := next((one for one in (name, f"derived.{name}") if one in known), None):
        return found
    raise BadParameter(
        "fields", f"{collection.name} have no field {quoted(name)}.{did_you_mean(name, known)}"
    )
