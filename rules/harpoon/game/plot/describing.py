"""A contact in words. They use only what its team knows."""

from rules.display import format_number
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.plot import geometry
from rules.harpoon.game.plot.bodies import picture_of
from rules.harpoon.game.plot.state import Contact, Sighting
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.units.condition import record_name
from rules.plotting import Position


def class_name(scenario: Scenario, contact: Contact) -> str | None:
    return contact.reference and record_name(contact.reference, scenario.catalog.documents.get)


def name_contact(scenario: Scenario, contact: Contact) -> str:
    """Return `Track 3 (ship)`, or with its class once that is known."""
    return f"Track {contact.track} ({class_name(scenario, contact) or contact.kind})"


def best_sighting(contact: Contact) -> Sighting:
    """Return the first sighting that has a range, or else the first."""
    return max(contact.sightings, key=lambda sighting: sighting.has_range)


def format_nm(distance_nm: float) -> str:
    return f"{format_number(round(distance_nm, 1))} nm"


def describe_sighting(scenario: Scenario, contact: Contact) -> str:
    """Return a sentence such as `Track 3 (ship), 21.6 nm on 225 from A1, by SPS-55.`"""
    seen = best_sighting(contact)
    reach = (
        format_nm(geometry.range_nm(seen.place, contact.fix.place))
        if seen.has_range and contact.fix
        else None
    )
    where = f"{reach} on {seen.bearing_deg:03}" if reach else f"bearing {seen.bearing_deg:03}"
    heard = f", which hears its {contact.emitter}" if seen.medium == "esm" else ""
    return f"{name_contact(scenario, contact)}, {where} from {seen.by}, by {seen.sensor}{heard}."


def format_place(unit: LiveUnit, place: geometry.Point) -> str:
    """Return a place in the coordinates of a unit's team."""
    return format_position(geometry.to_position(place, picture_of(unit.game, unit.side.team).origin))


def format_position(position: Position) -> str:
    """Return a position as `3.2 E 14 S`."""
    east, north = (round(distance, 1) for distance in position)
    return f"{format_number(abs(east))} {'EW'[east < 0]} {format_number(abs(north))} {'NS'[north < 0]}"
