"""The scenario's file: its units, where they start, and its clock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import orjson

import rules
from annexes.exporting.simplot import arcs
from annexes.problems import AnnexError
from annexes.reading import Reader
from annexes.schema.collections import collection_of
from rules.harpoon.weapon_summary import as_carried
from rules.parts import carrier_of
from rules.plotting import Position, position_of, starts_aboard
from rules.records import Record
from rules.references import Reference
from rules.ship_types import type_of

MOST_UNITS = 999
"""A unit's number has three digits."""

ALTITUDES_M = {"very-low": 15, "low": 300, "medium": 2000, "high": 10_000, "very-high": 21_000}
DEPTHS_M = {"surface": 0, "periscope": 15, "shallow": 40, "intermediate": 125, "deep": 250, "very-deep": 450}
SIDES_APART_NM, UNITS_APART_NM = 50, 2

_COLORS = ("Blue", "Red")
_PER_NM, _THOUSANDTHS, _NO_LIMIT = 100_000, 1000, -100_000
_FIRST_TRACK, _FIRST_PLAYER_TRACK = 5000, 9000
_TURN = {"Minutes": 0, "Seconds": 30}
_USUAL_YEAR = 1988
_SHIP_TYPES = {
    **{one.lower(): one for one in ("Battleship", "Cruiser", "Destroyer", "Frigate")},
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


def scenario_of(reader: Reader, reference: Reference) -> Scenario:
    """Raises `NotFound` for a force that the reader may not see, and `AnnexError` for too large a one."""
    with reader.snapshot():
        document = reader.document(reference)
        force = document | collection_of(reference).record_of(document)
        plot = _Plot(force, reader.referred_to({reference: force}), reader.tables())
    units = list(plot.units())
    start = plot.time()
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
        "Objects": [one["IdNum"] for one in units],
        "Units": units,
        "Formations": {},
    }
    notices = [f"{what}: {', '.join(names)}." for what, names in plot.noticed.items()]
    return Scenario(force["name"], orjson.dumps(saved, option=orjson.OPT_INDENT_2), len(units), notices)


@dataclass
class _Plot:
    force: Record
    documents: Mapping[str, Record]
    tables: rules.Tables
    noticed: dict[str, dict[str, None]] = field(default_factory=dict)
    """By what there is to say, the names that it is said of."""

    def notice(self, what: str, name: str) -> None:
        self.noticed.setdefault(what, {})[name] = None

    def time(self, years_later: int = 0) -> str:
        """A force has no date, so it starts on New Year's Day of the year of its newest class."""
        years = (self.documents[one["platform"]]["in_service_year"] for one in self.force["units"])
        clock = self.force["derived"]["start_time"] or "1200"
        year = max(filter(None, years), default=_USUAL_YEAR) + years_later
        return f"{year:04}-01-01 {clock[:2]}:{clock[2:]}:00"

    def units(self) -> Iterator[dict[str, Any]]:
        if not self.force["derived"]["start_time"]:
            self.notice("With no start time, it starts at noon", self.force["name"])
        numbers, times = count(1), (self.time(), self.time(years_later=1))
        for at, side in enumerate(self.force["sides"]):
            if at >= len(_COLORS):
                self.notice("SimPlot has two sides, so these are neutral", side["name"])
            for entry, name, place in self._placed(side["name"], at):
                if (number := next(numbers)) > MOST_UNITS:
                    raise AnnexError(
                        f"A SimPlot scenario holds at most {MOST_UNITS} units. Divide the force."
                    )
                yield self._unit(entry, name, place, number, _COLORS[at] if at < 2 else "Neutral", times)

    def _placed(self, side: str, at: int) -> Iterator[tuple[Record, str, Position]]:
        """Each ship, and each flight that starts in the air, with its name and position."""
        entries = [one for one in self.force["units"] if one["side"] == side]
        known = [one.east_nm for one in map(position_of, self.force["units"]) if one]
        east = max(known, default=-SIDES_APART_NM) + SIDES_APART_NM * (at + 1)
        spare = (Position(east, -UNITS_APART_NM * step) for step in count())
        ships: dict[int | None, Position] = {}
        for index, entry in sorted(enumerate(entries), key=lambda pair: _flies(pair[1])):
            if _flies(entry) and entry["aboard"] and starts_aboard(entry):
                continue
            carrier = carrier_of(entry, entries, lambda one: self.documents[one]["name"])
            name = entry["name"] or self.documents[entry["platform"]]["name"]
            hulls = 1 if _flies(entry) else entry["count"]
            for hull in range(1, hulls + 1):
                if (place := position_of(entry) or ships.get(carrier)) is None:
                    place = next(spare)
                    self.notice("With no position, these are laid out apart by side", name)
                ships.setdefault(index, place)
                yield entry, f"{name} ({hull})" if hulls > 1 else name, place

    def _unit(
        self, entry: Record, name: str, place: Position, number: int, side: str, times: tuple[str, str]
    ) -> dict[str, Any]:
        platform, flies = self.documents[entry["platform"]], _flies(entry)
        letter = "A" if flies else "U" if platform["category"] == "submarine" else "S"
        if entry["speed_kts"] is None or entry["course_deg"] is None:
            self.notice("A course or speed that is not given is 0", name)
        return {
            "IdNum": f"{letter}{number:03}",
            "Side": side,
            "TrackNumber": _FIRST_TRACK + number,
            "Name": name,
            "Number": entry["count"] if flies else 1,
            "UnitClass": platform["name"],
            "UnitType": _aircraft_type(platform) if flies else _ship_type(platform),
            "X": round(place.east_nm * _PER_NM),
            "Y": round(place.north_nm * _PER_NM),
            **dict.fromkeys(("ShowSunk", "IsActiveRadar", "IsActiveSonar", "IsInFormation"), False),
            "IsFormationCenter": False,
            "FormationBearing": 0,
            "FormationDistance": 0,
            "FormationName": "",
            "PositionTimeCreated": times[0],
            "PositionTimeDeleted": times[1],
            "Speed": round((entry["speed_kts"] or 0) * _THOUSANDTHS),
            "Course": (entry["course_deg"] or 0) % 360 * _THOUSANDTHS,
            "Range": _NO_LIMIT,
            **self._height(letter, entry, name),
            "PastWaypointArray": {},
            "FutureWaypointArray": {},
            "TextTags": _TAGS,
            **self._arcs(entry, platform),
        }

    def _height(self, letter: str, entry: Record, name: str) -> dict[str, int]:
        if letter == "A":
            if not entry["altitude"]:
                self.notice("With no altitude, these fly at Low", name)
            meters = ALTITUDES_M[entry["altitude"] or "low"] * _THOUSANDTHS
            return {"Altitude": meters, "AssignedAltitude": meters, "Climb": 0, "Descend": 0}
        if letter == "U":
            if not entry["depth"]:
                self.notice("With no depth, these run Shallow", name)
            meters = DEPTHS_M[entry["depth"] or "shallow"] * _THOUSANDTHS
            return {"Depth": meters, "AssignedDepth": meters, "Ascend": 0, "Descend": 0}
        return {}

    def _arcs(self, entry: Record, platform: Record) -> dict[str, Any]:
        own = [dict(as_carried(self.tables, one["weapon"], self.documents)) for one in entry["weapons"]]
        found = {
            "SensorArray": list(arcs.of_sensors(platform, self.documents)),
            "WeaponArray": list(
                arcs.of_load(platform, entry, own) if _flies(entry) else arcs.of_mounts(platform, self.tables)
            ),
        }
        for arc in (arc for some in found.values() for arc in some if arc.range_nm is None):
            self.notice("With no known range, these have no arc", f"{arc.name} ({arc.purpose})")
        drawn = {member: [arc.as_saved() for arc in some if arc.range_nm] for member, some in found.items()}
        return {member: some for member, some in drawn.items() if some}


def _flies(entry: Record) -> bool:
    return Reference(entry["platform"]).collection == "aircraft"


def _ship_type(ship: Record) -> str:
    kind = type_of(ship["type"] or "")
    if ship["category"] == "submarine":
        propulsion = (ship["propulsion"] or "").lower()
        if "nuclear" in propulsion or (kind and kind.code.endswith("N")):
            return "Sub Nuclear"
        return "Sub Diesel" if "diesel" in propulsion or kind else "Submarine"
    return _SHIP_TYPES.get(kind.family if kind else "") or _CATEGORIES.get(ship["category"], "Surface Ship")


def _aircraft_type(aircraft: Record) -> str:
    mission = (aircraft["mission"] or "").lower()
    if aircraft["kind"] == "helicopter":
        return "Helo ASW" if "asw" in mission else "Helicopter"
    return next(
        (one for one, words in _MISSIONS.items() if any(word in mission for word in words)), "Aircraft"
    )
