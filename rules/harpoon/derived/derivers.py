"""What Harpoon derives from each collection."""

from rules.game_system import Deriver
from rules.harpoon.derived import aircraft, aircraft_shape, force, sensors, ship, ship_shape, weapons
from rules.harpoon.ratings.rating import RATINGS, with_ratings

_UNRATED = {
    "ships": Deriver(ship.fill_ship, ship_shape.ShipDerived),
    "aircraft": Deriver(aircraft.fill_aircraft, aircraft_shape.AircraftDerived),
    "guns": Deriver(weapons.fill_gun, weapons.GunDerived),
    "missiles": Deriver(weapons.fill_missile, weapons.MissileDerived),
    "asw-weapons": Deriver(weapons.fill_asw_weapon, weapons.AswWeaponDerived),
    "torpedoes": Deriver(weapons.fill_torpedo, weapons.TorpedoDerived),
    "air-ordnance": Deriver(weapons.fill_air_ordnance, weapons.AirOrdnanceDerived),
    "air-to-air-missiles": Deriver(weapons.fill_air_to_air_missile, weapons.AirToAirMissileDerived),
    "nuclear-weapons": Deriver(weapons.fill_nuclear_weapon, weapons.NuclearWeaponDerived),
    "radars": Deriver(sensors.fill_radar, sensors.RadarDerived),
    "directors": Deriver(weapons.fill_director),
    "air-radars": Deriver(sensors.fill_radar, sensors.RadarDerived),
    "sonars": Deriver(sensors.fill_sonar, sensors.SonarDerived),
    "forces": Deriver(force.fill_force, force.ForceDerived),
}
DERIVERS = {
    name: Deriver(with_ratings(deriver.fill), deriver.shape) if name in RATINGS else deriver
    for name, deriver in _UNRATED.items()
}
