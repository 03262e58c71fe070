"""The SQLite file's tables for what a record holds many of: mounts, loads, sensors, units and bases."""

from collections.abc import Iterator
from typing import cast

from annexes.schema.collections import COLLECTIONS
from rules.basis import ESTIMATED, PRINTED
from rules.records import Record
from rules.records.common_fields import NOT_FIGURES
from rules.records.documents import AircraftDocument, ForceDocument, ShipDocument
from rules.references import Reference

Rows = Iterator[tuple[str, tuple[object, ...]]]
"""Each row with the name of its table."""

SCHEMA = """
CREATE TABLE about (
    release TEXT, change INTEGER NOT NULL, epoch TEXT NOT NULL, rules_version INTEGER NOT NULL
);
CREATE TABLE records (
    reference TEXT NOT NULL PRIMARY KEY, collection TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL
);
CREATE TABLE basis (
    record TEXT NOT NULL REFERENCES records (reference), figure TEXT NOT NULL, derived INTEGER NOT NULL,
    basis TEXT NOT NULL, source TEXT REFERENCES sources (key), page TEXT,
    PRIMARY KEY (record, figure, derived)
) WITHOUT ROWID;
CREATE TABLE credits (
    record TEXT NOT NULL REFERENCES records (reference), source TEXT NOT NULL REFERENCES sources (key)
);
CREATE TABLE hulls (
    ship TEXT NOT NULL REFERENCES ships (key), name TEXT, number TEXT, from_year INTEGER, to_year INTEGER
);
CREATE TABLE mounts (
    id TEXT NOT NULL PRIMARY KEY, ship TEXT NOT NULL REFERENCES ships (key), position INTEGER NOT NULL,
    line TEXT NOT NULL, name TEXT, count INTEGER NOT NULL, barrels INTEGER, rotary INTEGER,
    arcs TEXT NOT NULL, pad TEXT, weapon TEXT REFERENCES records (reference),
    director TEXT REFERENCES directors (key), director_count INTEGER, rate_of_fire INTEGER
);
CREATE TABLE loads (
    mount TEXT NOT NULL REFERENCES mounts (id), weapon TEXT NOT NULL REFERENCES records (reference),
    count INTEGER NOT NULL
);
CREATE TABLE sensors (
    platform TEXT NOT NULL REFERENCES records (reference),
    sensor TEXT NOT NULL REFERENCES records (reference), count INTEGER NOT NULL
);
CREATE TABLE air_groups (
    ship TEXT NOT NULL REFERENCES ships (key), aircraft TEXT NOT NULL REFERENCES aircraft (key),
    count INTEGER NOT NULL
);
CREATE TABLE attacks (
    ship TEXT NOT NULL REFERENCES ships (key), weapon TEXT NOT NULL REFERENCES records (reference),
    target TEXT NOT NULL, range_nm REAL, hit_pct INTEGER, damage INTEGER, rounds INTEGER,
    rounds_per_turn INTEGER, basis TEXT NOT NULL
);
CREATE TABLE loadouts (
    id TEXT NOT NULL PRIMARY KEY, aircraft TEXT NOT NULL REFERENCES aircraft (key), position INTEGER NOT NULL,
    name TEXT
);
CREATE TABLE loadout_weapons (
    loadout TEXT NOT NULL REFERENCES loadouts (id), weapon TEXT NOT NULL REFERENCES records (reference),
    count INTEGER NOT NULL
);
CREATE TABLE units (
    force TEXT NOT NULL REFERENCES forces (key), side TEXT NOT NULL,
    platform TEXT NOT NULL REFERENCES records (reference), count INTEGER NOT NULL, name TEXT,
    hull_number TEXT, loadout TEXT, weapons TEXT NOT NULL, aboard TEXT, east_nm REAL, north_nm REAL,
    course_deg INTEGER, speed_kts REAL, altitude TEXT, depth TEXT, damage_taken INTEGER,
    "without" TEXT NOT NULL, out_of_action TEXT NOT NULL
);
"""
INDEXES = """
CREATE INDEX mounts_of_ship ON mounts (ship);
CREATE INDEX loads_of_mount ON loads (mount);
CREATE INDEX sensors_of_platform ON sensors (platform);
CREATE INDEX attacks_of_ship ON attacks (ship);
"""

_MOUNT_COLUMNS = ("line", "name", "count", "barrels", "rotary", "arcs", "pad", "weapon")
_UNIT_COLUMNS = (
    *("side", "platform", "count", "name", "hull_number", "loadout", "weapons", "aboard"),
    *("east_nm", "north_nm", "course_deg", "speed_kts", "altitude", "depth"),
    *("damage_taken", "without", "out_of_action"),
)


def related_rows(reference: Reference, document: Record) -> Rows:
    """Yield (table, row) for all that a record adds to the tables other than its collection's own."""
    yield "records", (reference, reference.collection, reference.key, document["name"])
    yield from (("credits", (reference, source)) for source in document["sources"])
    yield from _basis_rows(reference, document)
    for sensor in document.get("sensors", ()):
        yield "sensors", (reference, sensor["sensor"], sensor["count"])
    match reference.collection:
        case "ships":
            yield from _ship_rows(reference.key, cast(ShipDocument, document))
        case "aircraft":
            yield from _loadout_rows(reference.key, cast(AircraftDocument, document))
        case "forces":
            for unit in cast(ForceDocument, document)["units"]:
                yield "units", (reference.key, *map(unit.get, _UNIT_COLUMNS))


def _basis_rows(reference: Reference, document: Record) -> Rows:
    """Yield a row of the `basis` table for each of the record's entered and derived figures."""
    for name in COLLECTIONS[reference.collection].fields:
        if name not in NOT_FIGURES and document[name] not in (None, []):
            basis = ESTIMATED if name in document["estimated"] else PRINTED
            cited = document["citations"].get(name, {})
            yield "basis", (reference, name, False, basis, cited.get("source"), cited.get("page"))
    for name, basis in document["derived"]["basis"].items():
        yield "basis", (reference, name, True, basis, None, None)


def _ship_rows(key: str, ship: ShipDocument) -> Rows:
    """Yield (table, row) for a ship's hulls, air group, mounts, loads and attacks."""
    for hull in ship["hulls"]:
        yield "hulls", (key, hull["name"], hull["number"], hull["from_year"], hull["to_year"])
    for group in ship["air_group"]:
        yield "air_groups", (key, Reference(group["aircraft"]).key, group["count"])
    for position, mount in enumerate(ship["mounts"], 1):
        mount_id, director = f"{key}/{mount['id']}", mount["director"]
        directed_by = (director["key"], director["count"]) if director else (None, None)
        figures = (*map(mount.get, _MOUNT_COLUMNS), *directed_by, mount.get("rate_of_fire"))
        yield "mounts", (mount_id, key, position, *figures)
        yield from (("loads", (mount_id, load["weapon"], load["count"])) for load in mount["loads"])
    for weapon in ship["derived"]["weapons"]:
        shared = [weapon.get(name) for name in ("damage", "rounds", "rounds_per_turn", "basis")]
        for attack in weapon["attacks"]:
            reach = attack["target"], attack["range_nm"], attack["hit_pct"]
            yield "attacks", (key, weapon["weapon"], *reach, *shared)


def _loadout_rows(key: str, aircraft: AircraftDocument) -> Rows:
    """Yield (table, row) for each of an aircraft's loadouts, and for each weapon in them."""
    for position, loadout in enumerate(aircraft["loadouts"], 1):
        loadout_id = f"{key}/{position}"
        yield "loadouts", (loadout_id, key, position, loadout["name"])
        for store in loadout["weapons"]:
            yield "loadout_weapons", (loadout_id, store["weapon"], store["count"])
