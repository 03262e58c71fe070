"""The ordnance sections of Form 2: each store's statistics, and boxes for each aircraft of the card."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pdf.drawing.shapes import THIN
from pdf.forms.figures import Figures
from pdf.forms.ship_weapons import payloads
from pdf.forms.statistics import STATISTICS, blank_rows, round_boxes
from pdf.layout.blocks import Passage
from pdf.layout.cells import (
    LABEL,
    LARGE,
    NOTHING,
    SMALL,
    STRONG,
    Blank,
    Cell,
    Words,
    checkbox,
    inline,
    stack,
)
from pdf.layout.tables import GAP, Column, Row, Table
from rules.fits import first_year
from rules.harpoon.forces import AIRCRAFT_IN_A_FLIGHT
from rules.harpoon.units.stores import CANNON, full_rounds
from rules.references import Reference, sonobuoy_reference

_SECTIONS = ("air-to-air-missiles", "air-ordnance", "torpedoes", "asw-weapons", "nuclear-weapons")
_BLANK_ROWS = {"air-to-air-missiles": 2, "air-ordnance": 3, "torpedoes": 1}
_WRITING = 20


class Airframe(NamedTuple):
    """One of the card's aircraft. Outside a force it has no number yet."""

    number: str | None = None
    call_sign: str | None = None
    rounds: Mapping[str, int] | None = None
    """In a game, what it has left of each store, of its cannon's shots and of each sonobuoy."""
    load: int | None = None
    is_lost: bool = False
    status: str = ""


def load_name(aircraft: Figures, index: int) -> str:
    """Return the name of the loadout at that index, or `Load 1`, `Load 2` and so on if it has none."""
    return aircraft["loadouts"][index]["name"] or f"Load {aircraft[f'ordnance_loads.{index}.number']}"


def no_load_note(aircraft: Figures) -> Iterator[Passage]:
    """Yield the reason why an aircraft is unarmed, if all its loads came after its year."""
    if _is_before_its_loads(aircraft):
        year, first = (
            aircraft.aircraft.year,
            min(load.from_year or 0 for load in aircraft.aircraft.later_loads),
        )
        reason = f"It carries no load in {year}: its first is available from {first}."
        yield Passage(Words(reason, STRONG), GAP, keep=True)


def _is_before_its_loads(aircraft: Figures) -> bool:
    return not aircraft.is_blank and aircraft.aircraft.is_before_its_loads


def _load_year_cell(aircraft: Figures, index: int) -> Cell:
    """Return a cell of the year from which a load is available, unless the aircraft is as recent."""
    year = aircraft.aircraft.loads[index].from_year
    is_later = year and year > (first_year(aircraft.document) or 0)
    return Words(f"from {year}", SMALL) if is_later else NOTHING


def ordnance_tables(aircraft: Figures, indexes: Sequence[int]) -> Iterator[Table]:
    """Yield a table of statistics for each kind of store in the loadouts at those indexes."""
    loadouts = [aircraft["loadouts"][index] for index in indexes]
    carried = list(dict.fromkeys(store["weapon"] for loadout in loadouts for store in loadout["weapons"]))
    carried += payloads(aircraft.job, carried)
    for collection in _SECTIONS:
        section = STATISTICS[collection]
        stores = [Figures.of(aircraft.job, key) for key in carried if Reference(key).collection == collection]
        rows = [Row([section.name_cell(store, store["name"]), *section.cells(store)]) for store in stores]
        blank = _BLANK_ROWS.get(collection, 0) * aircraft.is_blank
        yield section.table(aircraft.job, rows, [Column(left=True, width=176)], blank=blank)


def airframe_table(aircraft: Figures, airframes: Sequence[Airframe], indexes: Sequence[int]) -> Table:
    """Return the table of loads and tick boxes, with a column for each aircraft."""
    unused = [NOTHING] * (AIRCRAFT_IN_A_FLIGHT - len(airframes))

    def row(label: Cell, cells: Iterable[Cell], height: float = 12, keep: bool = False) -> Row:
        return Row([label, *cells, *unused], height, keep=keep)

    identities = [*map(_number_and_call_sign, airframes), *unused]
    rows = [Row([Words("Cross out when lost", LABEL), *identities], _WRITING, rule=THIN)]
    for index in indexes:
        chosen = (
            checkbox("this load", crossed=airframe.load == index) if len(indexes) > 1 else NOTHING
            for airframe in airframes
        )
        name = Words(load_name(aircraft, index) + aircraft.mark("loadouts"), STRONG)
        state = Words("loaded" if aircraft[f"ordnance_loads.{index}.loaded"] else "counts as unloaded", LABEL)
        rows.append(row(inline(name, _load_year_cell(aircraft, index), state), chosen, keep=True))
        full = full_rounds(aircraft.aircraft, index)
        for weapon, count in aircraft.aircraft.loads[index].stores.items():
            key = weapon.reference
            shots = f", {full[key]} shots" if full[key] != count else ""
            label = inline(Blank(4, stroke=0), Words(f"{count} × {weapon.name}{shots}"))
            rows.append(row(label, (_store_cell(airframe, key, full[key], index) for airframe in airframes)))
    per_aircraft = [Column(left=True, width=100)] * AIRCRAFT_IN_A_FLIGHT
    columns = [Column("AIRCRAFT AND LOAD", left=True, width=139), *per_aircraft]
    rows += blank_rows(columns, 4 * (not indexes and not _is_before_its_loads(aircraft)))
    for text, store, count in _expendables(aircraft):
        boxes = (_store_cell(airframe, store, count, airframe.load) for airframe in airframes)
        rows.append(row(Words(text, STRONG), boxes))
    states = (Words(airframe.status, SMALL) for airframe in airframes)
    rows.append(row(Words("Launch time, altitude and speed", SMALL), states, _WRITING))
    return Table(columns, rows)


def _store_cell(airframe: Airframe, store: str, count: int, load: int | None) -> Cell:
    """Return the boxes of one store of a load, with those that a game has used crossed off."""
    if airframe.load not in (None, load):
        return NOTHING
    left = (airframe.rounds or {}).get(store, count)
    return round_boxes(max(count, left), used=max(0, count - left))


def _number_and_call_sign(airframe: Airframe) -> Cell:
    """Return a cell of the aircraft's number over its call sign, or the label `No.` if it has no number."""
    if airframe.number is None:
        return Words("No.", LABEL)
    number = Words(airframe.number + " LOST" * airframe.is_lost, LARGE)
    return stack(number, Words(airframe.call_sign or "", SMALL))


def _expendables(aircraft: Figures) -> Iterator[tuple[str, str, int]]:
    """Yield the label, key and count of the cannon's shots and of each kind of sonobuoy that it has."""
    if shots := aircraft["cannon_shots"]:
        yield "Cannon shots", CANNON, shots
    for buoy, count in (aircraft["sonobuoy_mix"] or {}).items():
        if count:
            yield f"{count} × {buoy} sonobuoy{aircraft.mark('sonobuoy_mix')}", sonobuoy_reference(buoy), count
