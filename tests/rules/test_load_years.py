"""An aircraft's load is not available before its weapons are."""

import pytest

import rules
from rules.harpoon.engagement import engagements
from rules.harpoon.units.catalog import UnitCatalog
from rules.load_years import load_year
from tests.rules.records import FLOGGER, SYSTEMS, derived

MISSILE, BOMB, TANK = "air-to-air-missiles/aa-7", "air-ordnance/mk82", "air-ordnance/tank"
DATED = {
    MISSILE: SYSTEMS[MISSILE] | {"in_service_year": 1974},
    BOMB: SYSTEMS[BOMB] | {"in_service_year": 1955},
}


def flogger(year, **members):
    catalog = UnitCatalog(SYSTEMS | DATED | {"aircraft/mig": FLOGGER}, rules.default_tables())
    return catalog.platform_for({"platform": "aircraft/mig", **members}, year)


@pytest.mark.parametrize(("weapons", "year"), [([BOMB, MISSILE, TANK], 1974), ([TANK], None), ([], None)])
def test_a_load_dates_from_its_latest_weapon(weapons, year):
    load = {"weapons": [{"weapon": weapon, "count": 1} for weapon in weapons]}
    assert load_year(load, (SYSTEMS | DATED).get) == year


def test_engines_get_each_loads_year():
    loads = derived("aircraft", FLOGGER, related=DATED)["ordnance_loads"]
    assert [load["from_year"] for load in loads] == [1974, 1955]


@pytest.mark.parametrize(
    ("year", "names"),
    [(None, ["Intercept", "Load 2"]), (1974, ["Intercept", "Load 2"]), (1973, ["Load 2"]), (1954, [])],
)
def test_a_year_leaves_the_loads_that_had_come_with_their_numbers(year, names):
    aircraft = flogger(year)
    assert [load.name for load in aircraft.loads] == names
    assert aircraft.is_before_its_loads == (not names)


def test_a_later_load_cannot_attack():
    weapons = engagements(rules.default_tables(), flogger(1973))
    assert {engagement.weapon.name for engagement in weapons} == {"Cannon", "Mk82"}


def test_a_chosen_load_and_an_own_load_stay():
    assert flogger(1960, loadout="intercept").loads[0].name == "Intercept"
    (own,) = flogger(1960, weapons=[{"weapon": MISSILE, "count": 1}]).loads
    assert [weapon.name for weapon in own.stores] == ["AA-7"]
