"""A small catalog for the tests of forces: classes with fits, namesake weapons, and dated loads."""

from annexes import importing
from annexes.drafts import Draft
from annexes.writing import apply
from tests.annexes.maintaining import bring_in, document

HARPOON, AIR_HARPOON, SEA_CAT = "missiles/harpoon-1c", "air-ordnance/harpoon", "missiles/sea-cat"
FORCE = "forces/gulf"

_SYSTEMS = [
    ("missiles", {"key": "harpoon", "name": "Harpoon", "role": "SSM"}),
    ("missiles", {"key": "harpoon-1c", "name": "Harpoon 1C", "role": "SSM", "in_service_year": 1985}),
    ("missiles", {"name": "C-802", "role": "SSM", "in_service_year": 1989}),
    ("missiles", {"name": "Sea Cat", "role": "SAM"}),
    ("missiles", {"name": "Sea Killer", "role": "SSM"}),
    ("air-ordnance", {"name": "Harpoon"}),
    ("air-ordnance", {"name": "Maverick", "in_service_year": 1972}),
    ("air-ordnance", {"name": "Penguin", "in_service_year": 1994}),
    ("guns", {"name": "Mk15 Phalanx"}),
    ("guns", {"name": "Phalanx"}),
    ("directors", {"name": "WM-28"}),
    ("radars", {"name": "WM-28"}),
    ("radars", {"name": "SPS-40", "aliases": ["Air search"]}),
    ("radars", {"name": "SPS-55"}),
    ("air-radars", {"name": "APQ-120"}),
]
_PLATFORMS = {
    "Kaman": {"mounts": ["P/S(2)2 Mk141 w/2 harpoon-1c //1 WM-28"], "sensors": ["WM-28"]},
    "Alvand": {
        "mounts": ["F(3)1 Quad box w/9 Sea Cat", "A(5)1 Rails w/5 Sea Killer", "A(R)1 Mk15 Phalanx"],
        "sensors": ["SPS-40", "SPS-55"],
        "standard_tons": 1100,
        "speed_kts": 39,
    },
    "Perry": {"in_service_year": 1977, "hulls": [{"name": "Stark", "number": "FFG-31"}]},
}


def enter_gulf():
    drafts = [Draft(*system) for system in _SYSTEMS]
    drafts += [Draft("ships", {"name": name, "nation": "us", **ship}) for name, ship in _PLATFORMS.items()]
    loads = ["Strike: 2 Maverick", "Antiship: 1 Penguin", "Ferry without tanks: 1 Maverick"]
    phantom = {"name": "F-4E", "nation": "us", "kind": "jet", "sensors": ["APQ-120"], "loadouts": loads}
    apply([*drafts, Draft("aircraft", phantom)])


def add_refit(year=1985):
    hulls = [{"name": "Stark", "number": "FFG-31", "from_year": year + 3, "to_year": year + 10}]
    refit = {"key": "perry-refit", "name": "Perry (refit)", "nation": "us", "variant_of": "us-perry"}
    apply([Draft("ships", refit | {"fit_year": year, "hulls": hulls})])


def write_force(*units, **values):
    """Write the force with these units, on the side Iran unless they are objects, and return the outcome."""
    lines = [f"Iran: {unit}" if isinstance(unit, str) else unit for unit in units]
    return apply(
        [Draft("forces", {"key": "gulf", "name": "Gulf", **({"units": lines} if units else {}), **values})]
    )


def read_unit(text):
    """Return what a unit's line or object stores, without its blank members and its side."""
    write_force(text)
    [unit] = document(FORCE)["units"]
    return {name: value for name, value in unit.items() if value not in (None, []) and name != "side"}


def import_text(text, name="gulf.txt", **options):
    return bring_in(importing.Upload(name, text.encode()), **options)


def notices(outcome):
    return [str(notice.text) for notice in outcome.notices]
