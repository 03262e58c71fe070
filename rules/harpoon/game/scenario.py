"""What a game keeps from its start and never changes: the documents, the rule tables and the seed."""

from collections.abc import Mapping

from rules.collections import RULE_DATA
from rules.harpoon import forces
from rules.harpoon.forces import Airfield, Member, Side
from rules.harpoon.units.catalog import UnitCatalog
from rules.records import Record
from rules.references import Reference
from rules.tables import Tables


class Scenario:
    """A force's order of battle. `documents` has all that it refers to, the rule data, and every weapon."""

    def __init__(self, documents: Mapping[str, Record], force_reference: str, seed: str) -> None:
        rule_data = {
            name: [record for key, record in documents.items() if Reference(key).collection == name]
            for name in RULE_DATA
        }
        self.tables = Tables.from_records(rule_data)
        self.catalog = UnitCatalog(documents, self.tables)
        self.force_reference, self.seed = Reference(force_reference), seed
        self.force = forces.force_document(self.catalog, force_reference)
        self.sides = {side.name: side for side in forces.order_of_battle(self.catalog, self.force)}
        self.members: dict[str, Member] = {}
        self.airfields: dict[str, Airfield] = {}
        self.side_of: dict[str, Side] = {}
        """The side of each unit and airfield, by its id."""
        for side in self.sides.values():
            self.members |= {member.number: member for member in side.members}
            self.airfields |= {airfield.number: airfield for airfield in side.airfields}
            owned: list[Member | Airfield] = [*side.members, *side.airfields]
            self.side_of |= dict.fromkeys((unit.number for unit in owned), side)

    def sides_known_to(self, seat: str | None) -> list[Side]:
        """Return the sides that a side's seat sees, its own first. The referee's, which is None, sees all."""
        if seat is None:
            return list(self.sides.values())
        return [self.sides[seat], *self.sides[seat].allies]

    def label_of(self, unit_id: str) -> str:
        """Return a unit's or an airfield's number and name."""
        return (self.members.get(unit_id) or self.airfields[unit_id]).label
