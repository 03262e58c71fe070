"""What a game keeps from its start and never changes: the documents, the rule tables and the seed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.collections import RULE_DATA
from rules.harpoon import forces
from rules.harpoon.forces import Airfield, Member, Side
from rules.harpoon.game.plot.state import Arrival
from rules.harpoon.units.catalog import UnitCatalog
from rules.records import Record
from rules.references import Reference
from rules.tables import Tables


class Scenario:
    """A force's order of battle. `documents` has all that it refers to, the rule data, and every weapon."""

    def __init__(
        self,
        documents: Mapping[str, Record],
        force_reference: str,
        seed: str,
        arrivals: Sequence[Arrival] = (),
        tables: Tables | None = None,
    ) -> None:
        self.tables = tables or Tables.from_records(
            {
                name: [record for key, record in documents.items() if Reference(key).collection == name]
                for name in RULE_DATA
            }
        )
        self.catalog = UnitCatalog(documents, self.tables)
        self.force_reference, self.seed = Reference(force_reference), seed
        self.force = forces.force_document(self.catalog, force_reference)
        self.sides = {side.name: side for side in forces.order_of_battle(self.catalog, self.force)}
        self.arrivals = tuple(arrivals)
        for arrival in arrivals:
            entry = forces.bare_unit(arrival.side, arrival.platform, arrival.name, arrival.count)
            forces.reinforce(self.catalog, self.force, self.sides[arrival.side], entry)
        self.teams = list(forces.group_by_team(list(self.sides.values())))
        self.members: dict[str, Member] = {}
        self.airfields: dict[str, Airfield] = {}
        self.side_of: dict[str, Side] = {}
        """The side of each unit and airfield, by its id."""
        for side in self.sides.values():
            self.members |= {member.number: member for member in side.members}
            self.airfields |= {airfield.number: airfield for airfield in side.airfields}
            owned: list[Member | Airfield] = [*side.members, *side.airfields]
            self.side_of |= dict.fromkeys((unit.number for unit in owned), side)

    def with_arrivals(self, arrivals: Sequence[Arrival]) -> "Scenario":
        """Return the same game with these units added to its force."""
        return Scenario(self.catalog.documents, self.force_reference, self.seed, arrivals, self.tables)

    @cached_property
    def _dice_names(self) -> dict[str, str]:
        names, uses = {}, Counter[str]()
        for unit_id, member in self.members.items():
            name = f"{self.side_of[unit_id].name}/{member.platform.reference}/{member.element.name}"
            uses[name] += 1
            names[unit_id] = f"{name}/{uses[name]}"
        return names

    def dice_name(self, true_id: str) -> str:
        """Return a name for a unit or what it has launched that only an unnamed sister ship can shift."""
        unit_id, dash, launch = true_id.partition("-")
        return self._dice_names[unit_id] + dash + launch

    def find_side(self, name: str) -> Side:
        """Return the side with this name, in any case. Raise `RuleError` if there is none."""
        return self.sides[forces.find_side(self.force, name)["name"]]

    def sides_known_to(self, seat: str | None) -> list[Side]:
        """Return the sides that a side's seat sees, its own first. The referee's, which is None, sees all."""
        if seat is None:
            return list(self.sides.values())
        return [self.sides[seat], *self.sides[seat].allies]

    def label_of(self, unit_id: str) -> str:
        """Return a unit's or an airfield's number and name."""
        return (self.members.get(unit_id) or self.airfields[unit_id]).label
