"""What Micronauts derives for a ship or an aircraft: its size class, and its rows of the air tables."""

from typing import Annotated, TypedDict

from rules import size_classes
from rules.basis import RULES_OF_THUMB
from rules.micronauts.air import AircraftTurn, ArcsResult, micronauts_aa_arcs, micronauts_aircraft_turn
from rules.working import Working
from rules.worksheet import Worksheet


class ShipDerived(TypedDict):
    micronauts_size_class: Annotated[
        int | None, "Its size class: as entered, or else estimated from its type and tonnage."
    ]
    micronauts_aa_arcs: Annotated[
        ArcsResult | None, "Its row of table A-5, if it has a Micronauts size class."
    ]


class AircraftDerived(TypedDict):
    micronauts_turn: Annotated[AircraftTurn | None, "Its row of table A-3, if it has a Micronauts type."]


def fill_ship(sheet: Worksheet) -> None:
    """Store `micronauts_size_class` (entered or estimated) and its `micronauts_aa_arcs` on the worksheet."""
    inputs = ("displacement_tons", "type")
    sheet.take_or_apply("micronauts_size_class", RULES_OF_THUMB, _estimate_size_class, given=inputs)
    if sheet["micronauts_size_class"] is None:
        sheet.skip("micronauts_aa_arcs")
    else:
        sheet.apply("micronauts_aa_arcs", micronauts_aa_arcs, "micronauts_size_class")


def fill_aircraft(sheet: Worksheet) -> None:
    """Store `micronauts_turn` on the worksheet, as null if the aircraft has no Micronauts type."""
    if sheet["micronauts_type"] is None:
        sheet.skip("micronauts_turn")
    else:
        sheet.apply("micronauts_turn", micronauts_aircraft_turn, "micronauts_type")


def _estimate_size_class(work: Working, tons: int | None, type_code: str | None) -> int | None:
    name = size_classes.estimate_size_class(work, "micronauts-size-classes", tons, type_code)
    return None if name is None else int(name)
