"""What stands on a ship's deck plan, and where (2.2.1.7.1)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pdf.drawing import deck_plan
from pdf.drawing.deck_plan import BOW, CENTERLINE, MIDSHIPS, STERN, Fitting, Place
from pdf.drawing.shapes import Drawing
from pdf.drawing.symbols import Symbol
from pdf.forms.figures import Figures, with_count
from pdf.forms.mounts import TaggedLine, tagged_lines
from pdf.layout.blocks import Passage
from pdf.layout.cells import Picture, Run, Words
from pdf.layout.strips import Strip
from pdf.layout.tables import GAP, HEADING
from rules.harpoon.units.platforms import MountLine
from rules.labels import label_for
from rules.records import Record

_MOST_SYMBOLS = 24  # More mounts than this in one place are one symbol, with their number.
_MOST_DIRECTORS = 6
_PADS = {"aft": -1.5, "midships": -0.1, "forward": 1.5}
_SONARS = {"towed": Symbol.TOWED_SONAR, "variable-depth": Symbol.TOWED_SONAR, "dipping": Symbol.DIPPING_SONAR}
_POINT_DEFENSE_MM = 40
_OUT = " (out)"


@dataclass(frozen=True)
class DeckPlan:
    ship: Figures

    def strips(self, width: float) -> Iterator[Strip]:
        plans = self.drawings(width)
        key = [Picture(entry) for entry in self.legend()]
        for n, plan in enumerate(plans, 1):
            title = "DECK PLAN" if len(plans) == 1 else f"DECK PLAN, PART {n} OF {len(plans)}"
            heading = Run([Words(title, HEADING), *key * (n == 1)], 3.6)
            yield from Passage(heading, GAP, keep=True).strips(width)
            yield Strip(plan.height, plan.shapes, 1)

    def drawings(self, width: float) -> list[Drawing]:
        """Return a drawing of the hull with its fittings, or several if they do not fit on one."""
        return deck_plan.deck_plans(self._systems, width, self.ship["category"] == "submarine")

    def legend(self) -> list[Drawing]:
        """Return a legend entry for each symbol in use. An empty hull gets them all, to copy from."""
        fittings = [fitting for system in self._systems for fitting in system]
        used = {fitting.symbol for fitting in fittings}
        used |= {Symbol.DIRECTOR for fitting in fittings if fitting.directors}
        return [deck_plan.legend_entry(symbol) for symbol in Symbol if symbol in used or not used]

    @cached_property
    def _systems(self) -> list[list[Fitting]]:
        """Return the fittings to draw, in one list for each sensor, flight deck and weapon line."""
        ship = self.ship
        systems = [[_sensor_fitting(ship, fitted)] for fitted in ship["sensors"] or ()]
        if ship["flight_deck"] not in (None, "none"):
            name = f"{label_for(ship['flight_deck'])} flight deck"
            systems.append([Fitting(Symbol.PAD, Place(CENTERLINE, _PADS["aft"]), name, name)])
        return systems + [list(_mount_fittings(ship, line)) for line in tagged_lines(ship)]


def _sensor_fitting(ship: Figures, fitted: Record) -> Fitting:
    sensor = Figures.of(ship.job, fitted["sensor"])
    if sensor.reference.collection == "sonars":
        symbol = _SONARS.get(sensor["kind"], Symbol.HULL_SONAR)
        along = BOW if symbol is Symbol.HULL_SONAR else STERN
    else:
        symbol, along = _radar_symbol(sensor["types"] or ()), MIDSHIPS
    name = with_count(fitted["count"], sensor["name"]) + _OUT * (
        sensor.reference in ship.condition.out_of_action
    )
    return Fitting(symbol, Place(CENTERLINE, along), name, name)


def _radar_symbol(types: Sequence[str]) -> Symbol:
    if "air" in types or "height-finding" in types:
        return Symbol.AIR_RADAR
    return Symbol.SURFACE_RADAR if "surface" in types or "periscope" in types else Symbol.OTHER_SENSOR


def _mount_fittings(ship: Figures, tagged: TaggedLine) -> Iterator[Fitting]:
    """Yield a deck symbol for each mount of the line. A pad, or very many mounts in one place, get one."""
    line, mount = tagged.line, tagged.line.mount
    tubes = mount["barrels"] if (mount["barrels"] or 0) > 1 else None
    reference = mount["weapon"] or next((load["weapon"] for load in mount["loads"]), None)
    weapon = Figures.of(ship.job, reference)
    name = (mount["name"] or weapon["name"] or tagged.tag) + _OUT * line.out_of_action
    if mount["pad"]:
        yield Fitting(Symbol.PAD, Place(CENTERLINE, _PADS[mount["pad"]]), name, tagged.tag, tubes)
        return
    symbol = _weapon_symbol(line, weapon)
    directors = line.directors
    if len(directors) > _MOST_DIRECTORS:
        directors = (f"{len(directors)} × D for {tagged.tag}",)
    unplaced = Place(CENTERLINE, -1.8 if symbol is Symbol.RAIL else 0.1)
    places = Counter(deck_plan.place_of(sectors) if sectors else unplaced for sectors in line.sectors)
    for place, count in places.items():
        if count > _MOST_SYMBOLS:
            label, tag = with_count(count, name), with_count(count, tagged.tag)
            yield Fitting(symbol, place, label, tag, tubes, directors)
        else:
            yield from [Fitting(symbol, place, name, tagged.tag, tubes, directors)] * count


def _weapon_symbol(line: MountLine, weapon: Figures) -> Symbol:
    match weapon.reference.collection, weapon.get("kind"):
        case "guns", _:
            small = (weapon["caliber_mm"] or _POINT_DEFENSE_MM) < _POINT_DEFENSE_MM
            close_in = line.mount["rotary"] or (small and weapon["seaskimmer_capable"])
            return Symbol.POINT_DEFENSE if close_in else Symbol.GUN
        case "missiles", _:
            return {"SSM": Symbol.SSM, None: Symbol.OTHER}.get(weapon["role"], Symbol.SAM)
        case "torpedoes", _:
            return Symbol.TORPEDO_TUBE
        case "asw-weapons", "depth-charge":
            # A projector throws into an arc; a rail has none.
            return Symbol.PROJECTOR if any(line.mount["arcs"]) else Symbol.RAIL
        case "asw-weapons", kind:
            return {"standoff": Symbol.STANDOFF, "mortar": Symbol.MORTAR}.get(kind, Symbol.OTHER)
        case "aircraft", _:
            return Symbol.PAD
    return Symbol.OTHER
