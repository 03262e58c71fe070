"""The scenario's file: its units, where they start, and its clock."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import orjson

from annexes.exporting.simplot import arcs
from annexes.problems import AnnexError
from annexes.reading import Reader
from rules.display import format_number
from rules.harpoon.forces import Airfield, Element, Start, airfields_of, elements_of, force_document
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.platforms import Aircraft, Ship
from rules.labels import label_for
from rules.plotting import Position, position_of
from rules.records.documents import ForceDocument
from rules.references import Reference
from rules.ship_types import type_of
from rules.teams import Team, teams_by_side

MOST_UNITS = 999
"""A unit's number has three digits."""

ALTITUDES_M = {"very-low": 15, "low": 300, "medium": 2000, "high": 10_000, "very-high": 21_000}
DEPTHS_M = {"surface": 0, "periscope": 15, "shallow": 40, "intermediate": 125, "deep": 250, "very-deep": 450}
SIDES_APART_NM, UNITS_APART_NM = 50, 2

_COLORS, _NEUTRAL = ("Blue", "Red"), "Neutral"
_PER_NM, _THOUSANDTHS, _NO_LIMIT = 100_000, 1000, -100_000
_FIRST_TRACK, _FIRST_PLAYER_TRACK = 5000, 9000
_TURN = {"Minutes": 0, "Seconds": 30}
_USUAL_YEAR = 1988
_SHIP_TYPES = {
    **{name.lower(): name for name in ("Battleship", "Cruiser", "Destroyer", "Frigate")},
    **dict.fromkeys(("corvette", "missile boat", "patrol craft"), "Patrol"),
    "aircraft carrier": "Carrier",
}
_CATEGORIES = {"aviation": "Carrier", "auxiliary": "Auxiliary", "merchant": "Merchant"}
# The first that a mission names is taken.
_MISSIONS = {
    "AC AEW": ("aew", "early warning"),
    "AC ASW": ("asw", "patrol"),
    "AC Fighter": ("fighter", "intercept"),
    "AC Bomber": ("bomber",),
    "AC Attack": ("attack", "strike"),
}
_TAGS = {
    **dict.fromkeys(("TagAltitude", "TagCallsign", "TagClass"), False),
    "TagCourseSpeed": True,
    "TagDepth": False,
    "TagName": True,
    "TagTrackNum": False,
    "TagUnitType": False,
    "AdditionalText": "",
}


@dataclass(frozen=True)
class Scenario:
    name: str
    content: bytes
    units: int
    notices: list[str]


def build_scenario(reader: Reader, reference: Reference) -> Scenario:
    """Return a force as a SimPlot file, with notices. Raises `NotFound`, or `AnnexError` if it is too big."""
    with reader.snapshot():
        subject = {str(reference): reader.document(reference)}
        catalog = UnitCatalog(reader.fetch_related(subject) | subject, reader.tables())
    force = force_document(catalog, reference)
    plot = _Plotter(force, catalog)
    units = list(plot.units())
    start = plot.start_time()
    saved = {
        "File": "Referee",
        "SimPlot Version": "2.3",
        "IsIntegerFile": True,
        "Scenario": {
            "ScenarioName": force["name"],
            "LastId": len(units),
            "CurrentTrackNumber": _FIRST_TRACK + len(units) + 1,
            "CurrentPlayerTrackNumber": _FIRST_PLAYER_TRACK,
            "Phase": 0,
            "TypeOfMap": 0,
        },
        "TypeOfGame": 0,
        "Time": {"CurrentTurnTime": start, "CurrentPositionTime": start, "CurrentTurnInterval": _TURN},
        "Turns": [{"TurnTime": start, "TurnInterval": _TURN}],
        "Overlays": {},
        "Objects": [unit["IdNum"] for unit in units],
        "Units": units,
        "Formations": {},
    }
    notices = [f"{what}: {', '.join(names)}." for what, names in plot.noticed.items()]
    return Scenario(force["name"], orjson.dumps(saved, option=orjson.OPT_INDENT_2), len(units), notices)


@dataclass
class _Plotter:
    """Turns a force's units into SimPlot's, and collects notices on the way."""

    force: ForceDocument
    catalog: UnitCatalog
    noticed: dict[str, dict[str, None]] = field(default_factory=dict)
    """For each notice's message, the names that it applies to, in order."""

    def add_notice(self, message: str, name: str) -> None:
        """Add a name to those that a notice's message applies to."""
        self.noticed.setdefault(message, {})[name] = None

    def start_time(self, years_later: int = 0) -> str:
        """Return the start as a timestamp: January 1 of the force's year, or else of its newest class's."""
        platforms = (self.catalog.documents[unit["platform"]] for unit in self.force["units"])
        years = (platform["in_service_year"] for platform in platforms)
        clock = self.force["derived"]["start_time"] or "1200"
        year = self.force.get("year") or max(filter(None, years), default=_USUAL_YEAR)
        return f"{year + years_later:04}-01-01 {clock[:2]}:{clock[2:]}:00"

    def units(self) -> Iterator[dict[str, object]]:
        """Yield each unit as an object of SimPlot's file. Raises `AnnexError` if there are too many."""
        if not self.force["derived"]["start_time"]:
            self.add_notice("With no start time, it starts at noon", self.force["name"])
        numbers, teams = count(1), teams_by_side(self.force["sides"])
        spare_colors, colors = iter(_COLORS), dict[Team, str | None]()
        for index, side in enumerate(self.force["sides"]):
            team = teams[side["name"]]
            for subject, name, place in self._place_units(side["name"], index):
                if team not in colors:
                    colors[team] = _NEUTRAL if team.is_neutral else next(spare_colors, None)
                if not colors[team]:
                    self.add_notice("SimPlot has only two hostile sides, so these are neutral", side["name"])
                if (number := next(numbers)) > MOST_UNITS:
                    raise AnnexError(
                        f"A SimPlot scenario holds at most {MOST_UNITS} units. Divide the force."
                    )
                members = self._object_members(
                    _id_letter(subject), number, colors[team] or _NEUTRAL, name, place
                )
                if isinstance(subject, Airfield):
                    yield members | {"UnitType": "Airfield", "TextTags": _TAGS | {"TagCourseSpeed": False}}
                else:
                    yield members | self._unit_members(subject, name)

    def _place_units(self, side: str, side_index: int) -> Iterator[tuple[Element | Airfield, str, Position]]:
        """Yield each airfield, ship and airborne flight with name and place. A made-up one adds a notice."""
        entries = [*self.force["units"], *(self.force.get("airfields") or ())]
        known = [place.east_nm for place in map(position_of, entries) if place]
        east = max(known, default=-SIDES_APART_NM) + SIDES_APART_NM * (side_index + 1)
        spare = (Position(east, -UNITS_APART_NM * step) for step in count())
        places: dict[Element | Airfield | None, Position] = {}

        def make_up_place(name: str) -> Position:
            self.add_notice("With no position, these are laid out apart by side", name)
            return next(spare)

        for airfield in airfields_of(self.force, side):
            places[airfield] = airfield.place or make_up_place(airfield.name)
            yield airfield, airfield.name, places[airfield]
        for element in elements_of(self.catalog, self.force, side):
            name = element.name or element.platform.name
            if element.starts_aboard:
                if isinstance(element.base, Airfield):
                    flight = f"{element.count} × {name} at {element.base.name}"
                    self.add_notice(
                        "Aircraft on the ground are left out, to be added when they take off", flight
                    )
                continue
            hulls = element.count if isinstance(element.platform, Ship) else 1
            for hull in range(1, hulls + 1):
                place = element.start.place or places.get(element.base) or make_up_place(name)
                places.setdefault(element, place)
                yield element, f"{name} ({hull})" if hulls > 1 else name, place

    def _object_members(
        self, letter: str, number: int, side: str, name: str, place: Position
    ) -> dict[str, object]:
        """Return the members that ships, aircraft and airfields all have, with an empty class and type."""
        created, deleted = self._lifetime
        return {
            "IdNum": f"{letter}{number:03}",
            "Side": side,
            "TrackNumber": _FIRST_TRACK + number,
            "Name": name,
            "Number": 1,
            "UnitClass": "",
            "UnitType": "",
            "X": round(place.east_nm * _PER_NM),
            "Y": round(place.north_nm * _PER_NM),
            **dict.fromkeys(("ShowSunk", "IsActiveRadar", "IsActiveSonar", "IsInFormation"), False),
            "IsFormationCenter": False,
            "FormationBearing": 0,
            "FormationDistance": 0,
            "FormationName": "",
            "PositionTimeCreated": created,
            "PositionTimeDeleted": deleted,
        }

    @cached_property
    def _lifetime(self) -> tuple[str, str]:
        return self.start_time(), self.start_time(years_later=1)

    def _unit_members(self, element: Element, name: str) -> dict[str, object]:
        """Return the members of a ship or flight that an airfield lacks or leaves empty, adding notices."""
        platform, start, speed = element.platform, element.start, element.speed_kts
        kind = _simplot_ship_type(platform) if isinstance(platform, Ship) else _simplot_air_type(platform)
        if speed is None or start.course_deg is None:
            self.add_notice("A course or speed that is not given is 0", name)
        if speed != start.speed_kts:
            self.add_notice(
                "Damage holds these below their ordered speed", f"{name} ({format_number(speed or 0)} kts)"
            )
        condition = ", ".join(platform.condition.describe(self.catalog.documents.get))
        if condition:
            self.add_notice(
                "The file has no member for rounds or damage, so these have their condition as text", name
            )
        return {
            "Number": element.count if isinstance(platform, Aircraft) else 1,
            "UnitClass": platform.name,
            "UnitType": kind,
            "Speed": round((speed or 0) * _THOUSANDTHS),
            "Course": (start.course_deg or 0) % 360 * _THOUSANDTHS,
            "Range": _NO_LIMIT,
            **self._height_fields(_id_letter(element), start, name),
            "PastWaypointArray": {},
            "FutureWaypointArray": {},
            "TextTags": _TAGS | {"AdditionalText": condition},
            **self._arc_fields(element),
        }

    def _height_fields(self, letter: str, start: Start, name: str) -> dict[str, int]:
        """Return altitude fields for letter A, depth fields for U, or {}. A default level adds a notice."""
        if letter != "S" and not start.position_is_stated:
            what = "altitude, these fly at" if letter == "A" else "depth, these run"
            self.add_notice(f"With no {what} {label_for(start.position)}", name)
        if letter == "A":
            meters = ALTITUDES_M[start.position] * _THOUSANDTHS
            return {"Altitude": meters, "AssignedAltitude": meters, "Climb": 0, "Descend": 0}
        if letter == "U":
            meters = DEPTHS_M[start.position] * _THOUSANDTHS
            return {"Depth": meters, "AssignedDepth": meters, "Ascend": 0, "Descend": 0}
        return {}

    def _arc_fields(self, element: Element) -> dict[str, object]:
        """Return the unit's arrays of sensor and weapon arcs. One of unknown range gets a notice instead."""
        by_field = {
            "SensorArray": list(arcs.sensor_arcs(element.platform)),
            "WeaponArray": list(arcs.weapon_arcs(element.unit)),
        }
        for arc in (arc for group in by_field.values() for arc in group if arc.radius_nm is None):
            self.add_notice("With no known range, these have no arc", f"{arc.name} ({arc.purpose})")
        drawn = {name: [arc.as_dict() for arc in group if arc.radius_nm] for name, group in by_field.items()}
        return {name: group for name, group in drawn.items() if group}


def _id_letter(subject: Element | Airfield) -> str:
    """Return the letter that starts an `IdNum`: I (installation), A (aircraft), U (submarine) or S (ship)."""
    if isinstance(subject, Airfield):
        return "I"
    return "A" if isinstance(subject.platform, Aircraft) else "U" if subject.platform.is_submarine else "S"


def _simplot_ship_type(platform: Ship) -> str:
    ship = platform.document
    kind = type_of(ship["type"] or "")
    if ship["category"] == "submarine":
        propulsion = (ship["propulsion"] or "").lower()
        if "nuclear" in propulsion or (kind and kind.code.endswith("N")):
            return "Sub Nuclear"
        return "Sub Diesel" if "diesel" in propulsion or kind else "Submarine"
    by_family = _SHIP_TYPES.get(kind.family if kind else "")
    return by_family or _CATEGORIES.get(ship["category"] or "", "Surface Ship")


def _simplot_air_type(aircraft: Aircraft) -> str:
    """Return SimPlot's unit type for the aircraft's kind and mission, or else `Aircraft`."""
    mission = (aircraft.document["mission"] or "").lower()
    if aircraft.document["kind"] == "helicopter":
        return "Helo ASW" if "asw" in mission else "Helicopter"
    matches = (kind for kind, words in _MISSIONS.items() if any(word in mission for word in words))
    return next(matches, "Aircraft")
