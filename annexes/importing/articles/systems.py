"""Parses the infobox of a weapon, a sensor or an aircraft into a draft's values."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from annexes.importing.articles.infobox import Infobox, Line
from annexes.importing.articles.matching import Matcher
from annexes.importing.articles.particulars import FieldValue
from annexes.importing.articles.quantities import find_years, parse_quantities
from annexes.notation.system_keywords import caliber_mm, detect_collection, infer_fields
from annexes.schema.collections import COLLECTIONS
from rules.harpoon.shared_types import SPEED_FIELDS, band_of_top_speed

T = TypeVar("T")

_SYSTEMS = ("guns", "missiles", "asw-weapons", "torpedoes", "air-ordnance", "air-to-air-missiles")
_RANGE = (
    "vehicle range",
    "operational range",
    "max range",
    "maximum firing range",
    "range",
    "effective firing range",
)
_SPEED, _WARHEAD = ("speed", "maximum speed"), ("filling weight", "warhead weight", "filling", "warhead")
_CEILING = ("ceiling", "flight ceiling", "service ceiling")
_ORIGIN = ("origin", "place of origin", "country", "country of origin", "national origin", "primary user")
_SERVICE = ("service", "in service", "introdate", "introduced", "introduction", "introduction date")
# For each collection, the parameters that give each figure.
_FIGURES: dict[str, dict[str, tuple[str, ...]]] = {
    "guns": {"surface_range_nm": _RANGE},
    "missiles": {"max_range_nm": _RANGE, "speed_kts": _SPEED, "warhead_kg": _WARHEAD},
    "air-ordnance": {
        "max_range_nm": _RANGE,
        "speed_kts": _SPEED,
        "warhead_kg": (*_WARHEAD, "mass", "weight"),
    },
    "air-to-air-missiles": {"range_nm": _RANGE, "speed_kts": _SPEED, "ceiling_m": _CEILING},
    "asw-weapons": {"max_range_nm": _RANGE, "speed_kts": _SPEED},
    "torpedoes": {
        "range_nm": _RANGE,
        "speed_kts": _SPEED,
        "warhead_kg": _WARHEAD,
        "diameter_mm": ("diameter",),
    },
    "radars": {"large_nm": ("range",)},
    "air-radars": {"large_nm": ("range",)},
    "aircraft": {"range_nm": ("range",), "ceiling_m": _CEILING},
}
# A mid-course phase and its seeker, with the seeker alone as the second choice.
_SEEKERS = {
    r"track.via": ("TVM", "TVM"),
    r"semi.active laser|laser.(?:guid|homing)": ("SALH", "SALH"),
    r"semi.active|\bSARH": ("I/TSARH", "SARH"),
    r"anti.radiation|passive radar": ("PRH", "PRH"),
    r"active.radar|\bARH\b|radar (?:homing|seeker)|active (?:homing|seeker)": ("I/TARH", "TARH"),
    r"infra.?red|\bI?IR\b|heat": ("I/TIRH", "IRH"),
    r"beam.?rid": ("BR", "BR"),
    r"command|CLOS|radio|wire": ("Cmd", "Cmd"),
    r"electro.optical|\bTV\b|television": ("EO", "EO"),
    r"inertial|\bINS\b|GPS": ("I", "I"),
}
_AIRFRAMES = {
    r"helicopter": "helicopter",
    r"V/?S?TOL|STOVL": "vtol",
    r"flying boat|seaplane|amphibi": "seaplane",
    r"turboprop|piston|radial": "propeller",
    r"fighter|interceptor": "jet-fighter",
    r"turbojet|turbofan|\bjet": "jet",
}
_MISSIONS = {
    r"anti.?submarine|\bASW": "ASW",
    r"interceptor": "Interceptor",
    r"fighter": "Fighter",
    r"bomber": "Bomber",
    r"attack|strike": "Attack",
    r"early.warning": "AEW",
    r"patrol": "Patrol",
    r"transport|utility": "Transport",
}
# {{Aircraft specs}} puts the unit in the parameter's name.
_SPECS = {
    "maximum speed": {"max speed kts": "kts", "max speed kmh": "km/h", "max speed mph": "mph"},
    "range": {"range nmi": "nm", "range km": "km", "range miles": "mi"},
    "ceiling": {"ceiling m": "m", "ceiling ft": "ft"},
}


def identify_system(box: Infobox, matcher: Matcher, name: str, annex: str | None) -> tuple[str, str | None]:
    """Return (collection, key or None if it is new) for the article's weapon, sensor or aircraft."""
    type_text = box.text("type", "aircraft type", "role")
    likely = [annex] if annex else _likely_collections(box, type_text)
    titles = [name, re.sub(r"\s*\(.*", "", box.title)]
    exact = (matcher.find_exact(title, collection) for collection in likely for title in titles if title)
    known = next(filter(None, exact), None)
    # A stub is named by a ship's line, which seldom has all of the article's title.
    documents = matcher.documents.items()
    stub_records = {key: record for key, record in documents if (record["remarks"] or "").startswith("Stub")}
    stubs = Matcher(stub_records)
    known = known or stubs.find(" , ".join(titles), likely) or stubs.find_containing(titles, likely)
    return (known.collection, known.facts["key"]) if known else (likely[0], None)


def _likely_collections(box: Infobox, type_text: str) -> list[str]:
    """Return the collections that the article's system could belong in, the likeliest first."""
    if box.subject == "aircraft":
        return ["aircraft"]
    if box.subject == "radar" or re.search(r"(?i)sonar|radar\s*$", type_text):
        if detect_collection(f"{type_text} {box.title}", ["sonars"]):
            return ["sonars"]
        if re.search(r"(?i)airborne|aircraft|fighter", type_text):
            return ["air-radars"]
        return [detect_collection(type_text, ["directors"]) or "radars", "radars", "directors"]
    if re.search(r"(?i)air.to.air", type_text) and not re.search(r"(?i)surface.to", type_text):
        return ["air-to-air-missiles"]
    is_shipborne = re.search(r"(?i)ship|submarine|vessel", box.text("launch platform"))
    fallback = "guns" if box.lines("caliber", "calibre", "barrels") else "missiles"
    collection = detect_collection(type_text or box.title, _SYSTEMS) or fallback
    if re.search(r"(?i)air.to.(?:surface|ground)|air.launched|\bbomb", type_text) and not is_shipborne:
        return ["air-ordnance", collection]
    return [collection, "air-ordnance"] if collection == "missiles" else [collection]


def parse_figures(box: Infobox, collection: str, matcher: Matcher) -> Iterator[FieldValue]:
    """Yield each of the collection's fields that the infobox gives. This adds aircraft specs to `box`."""
    fields = COLLECTIONS[collection].fields
    for label, units in _SPECS.items():
        for parameter, unit in units.items():
            lines = [Line(f"{line.text} {unit}") for line in box.lines(parameter)[:1]]
            box.parameters.setdefault(label, []).extend(lines)
    box.parameters["maximum speed"] += [Line(f"Mach {line.text}") for line in box.lines("max speed mach")[:1]]
    origin, service = box.lines(*_ORIGIN), box.lines(*_SERVICE)
    described = box.lines("type", "aircraft type", "role")
    years = find_years(" ".join(line.text for line in service))
    inferred = infer_fields(box.text("type"), collection)
    figures = [
        FieldValue("nation", matcher.find_nation(" ".join(line.text for line in origin)), origin),
        FieldValue("in_service_year", min(years, default=None), service),
        *(FieldValue(name, value, described) for name, value in inferred.items()),
    ]
    for name, parameters in _FIGURES.get(collection, {}).items():
        for quantity in parse_quantities(box.lines(*parameters), fields[name].unit)[:1]:
            # Of a range such as 2–40 km, the far end counts.
            figures.append(FieldValue(name, max(quantity.value, quantity.last), [quantity.line]))
    is_aircraft = collection == "aircraft"
    figures += _aircraft_fields(box, described) if is_aircraft else _weapon_figures(box, collection)
    return (figure for figure in figures if figure.value not in (None, "") and figure.field in fields)


def _weapon_figures(box: Infobox, collection: str) -> Iterator[FieldValue]:
    """Yield a weapon's guidance and caliber (either may be None), sea-skimming and kind of ordnance."""
    lines = box.lines("guidance", "guidance system")
    guidance = box.text("guidance", "guidance system")
    if collection == "torpedoes":
        yield FieldValue("guidance", infer_fields(guidance, collection).get("guidance"), lines)
    else:
        codes = _first_match(_SEEKERS, guidance)
        has_midcourse = re.search(r"(?i)inertial|\bINS\b|autopilot", guidance)
        yield FieldValue("guidance", codes and codes[0 if has_midcourse else 1], lines)
    caliber = caliber_mm(box.text("caliber", "calibre") or box.text("name"))
    yield FieldValue("caliber_mm", caliber, box.lines("caliber", "calibre"))
    if re.search(r"(?i)sea.?skim", f"{guidance} {box.text('altitude', 'flight altitude')}"):
        flight = box.lines("altitude", "flight altitude") or lines
        yield FieldValue("seaskimmer", True, flight)
        yield FieldValue("min_altitude", "very-low", flight)
        yield FieldValue("max_altitude", "very-low", flight)
    if collection == "air-ordnance":
        kind = "bomb" if "bomb" in box.text("type").lower() else "missile"
        yield FieldValue("kind", kind, box.lines("type"))


def _aircraft_fields(box: Infobox, described: list[Line]) -> Iterator[FieldValue]:
    """Yield an aircraft's kind and mission (either may be None), cannon and top speed."""
    rotor = "helicopter" if box.lines("rot number") else ""
    description = " ".join([*(line.text for line in described), box.text("eng1 type", "powerplant"), rotor])
    kind = _first_match(_AIRFRAMES, description)
    yield FieldValue("kind", kind, described)
    yield FieldValue("mission", _first_match(_MISSIONS, description), described)
    if lines := box.lines("guns"):
        guns = box.text("guns")
        yield FieldValue("cannon", "cannon" in guns.lower() or (caliber_mm(guns) or 0) >= 20, lines)
    for speed in parse_quantities(box.lines("maximum speed"), "kts")[:1]:
        yield FieldValue(SPEED_FIELDS[band_of_top_speed(speed.value, kind)], speed.value, [speed.line])


def _first_match(options: Mapping[str, T], text: str) -> T | None:
    """Return the value of the first regular expression in `options` that matches the text, or None."""
    return next((value for regex, value in options.items() if re.search(regex, text, re.IGNORECASE)), None)
