from annexes.models.aircraft import Aircraft, AircraftSensor, Loadout, LoadoutWeapon
from annexes.models.forces import Force, Unit, UnitSystem, UnitWeapon
from annexes.models.history import FORMAT, Change, Document, Imported, Name, Release, Revision, Shipped, State
from annexes.models.ownership import Ownership
from annexes.models.reference import Abbreviation, Credit, Environment, Nation, Source
from annexes.models.rule_tables import Conversion, RuleTable
from annexes.models.sensors import AirRadar, Director, Radar, Sonar
from annexes.models.ships import AirGroupEntry, Mount, MountLoad, Ship, ShipSensor
from annexes.models.weapons import (
    AirOrdnance,
    AirToAirMissile,
    AswWeapon,
    Gun,
    Missile,
    NuclearWeapon,
    Torpedo,
)
