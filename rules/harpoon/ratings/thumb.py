"""Rules of thumb that estimate a rating from a record's facts, using tables that a user can change."""

import math
from fractions import Fraction

from rules.basis import RULES_OF_THUMB
from rules.exact import exact, half_up, plain, power
from rules.harpoon.asks import SPEED_FIELDS
from rules.records import Record
from rules.working import Working

ERAS = {1990: "from_1990", 1980: "from_1980", 1975: "from_1975", 1965: "from_1965", 0: "before_1965"}
_AGAINST_AIRCRAFT = {
    "sam-beam": ("BR", "SALH"),
    "sam-infrared": ("IRH", "EO", "I/TIRH", "PRH"),
    "sam-command": ("Cmd",),
    "sam-semi-active": ("SARH",),
    "sam-active": ("TVM", "I/TSARH", "TARH", "I/TARH"),
}
_AGAINST_SHIPS = {
    "strike-active": ("TARH", "I/TARH"),
    "strike-optical": ("IRH", "I/TIRH", "EO", "SALH"),
    "strike-passive": ("SARH", "I/TSARH", "PRH", "ARM"),
    "strike-command": ("Cmd", "BR", "TVM"),
    "strike-inertial": ("I", "unguided"),
}
_TORPEDOES = {"SR": "torpedo-straight", "AH": "torpedo-homing", "WG": "torpedo-wire"}


def by_era(work: Working, table: str, case: str, facts: Record) -> Fraction:
    """Return the cell of row `case` for the record's year in service (1965 if unknown), with a step."""
    year = facts.get("in_service_year") or 1965
    column = next(name for start, name in ERAS.items() if year >= start)
    meaning = work.rows(table)[case]["meaning"]
    return work.step(
        RULES_OF_THUMB, work.number(table, case, column), "{}, {}", meaning, column.replace("_", " ")
    )


def chance(work: Working, case: str, facts: Record) -> int:
    """Return the percentage in a row of `rating-chances` for the record's year in service."""
    return int(by_era(work, "rating-chances", case, facts))


def figure(work: Working, name: str) -> Fraction:
    """Return the figure in a row of `rating-figures`, with a step."""
    meaning = work.rows("rating-figures")[name]["meaning"]
    return work.step(RULES_OF_THUMB, work.number("rating-figures", name, "figure"), meaning)


def gun_air_hit(work: Working, gun: Record) -> int:
    return chance(work, "close-in-air" if gun.get("seaskimmer_capable") else "gun-air", gun)


def gun_surface_hit(work: Working, gun: Record) -> int:
    """Estimate a gun's chance of hitting a ship."""
    is_light = gun["caliber_mm"] < figure(work, "light-gun-mm")
    return chance(work, "light-gun-surface" if is_light else "gun-surface", gun)


def gun_damage(work: Working, gun: Record) -> int:
    points, exponent = figure(work, "gun-damage"), figure(work, "gun-damage-power")
    damage = max(1, half_up(points * power(exact(gun["caliber_mm"]) / 127, exponent)))
    return work.step(
        RULES_OF_THUMB, damage, "{} × ({} mm / 127 mm)^{}, at least 1", points, gun["caliber_mm"], exponent
    )


def gun_air_range(work: Working, gun: Record) -> float:
    if gun.get("seaskimmer_capable"):
        return plain(figure(work, "close-in-nm"))
    if gun["caliber_mm"] > figure(work, "anti-air-most-mm"):
        return 0
    return plain(_by_caliber(work, gun, 30, "gun-air-nm", "gun-air-most-nm"), 1)


def gun_surface_range(work: Working, gun: Record) -> float:
    return plain(_by_caliber(work, gun, 10, "gun-surface-nm", "gun-surface-most-nm"), 1)


def gun_ceiling(work: Working, gun: Record) -> int:
    return half_up(_by_caliber(work, gun, 1, "gun-ceiling-m", "gun-ceiling-most-m"))


def _by_caliber(work: Working, gun: Record, step_mm: int, rate: str, cap: str) -> Fraction:
    """Return the constant `rate` for each `step_mm` of caliber, up to the constant `cap`."""
    value = min(exact(gun["caliber_mm"]) / step_mm * figure(work, rate), figure(work, cap))
    return work.step(RULES_OF_THUMB, value, "For a caliber of {} mm", gun["caliber_mm"])


def missile_air_hit(work: Working, missile: Record) -> int | None:
    case = _case_for_guidance(_AGAINST_AIRCRAFT, missile["guidance"])
    if case == "sam-semi-active" and (missile.get("max_range_nm") or 0) >= figure(work, "area-defense-nm"):
        case = "sam-semi-active-area"
    return chance(work, case, missile) if case else None


def guided_hit(work: Working, weapon: Record) -> int:
    return chance(work, _case_for_guidance(_AGAINST_SHIPS, weapon["guidance"]) or "strike-inertial", weapon)


def ordnance_hit(work: Working, store: Record) -> int:
    if store["kind"] == "missile" or store.get("guidance") not in (None, "unguided"):
        return guided_hit(work, store)
    return chance(work, "bomb" if store["kind"] == "bomb" else "scattered", store)


def _case_for_guidance(cases: dict[str, tuple[str, ...]], guidance: str) -> str | None:
    return next((case for case, kinds in cases.items() if guidance in kinds), None)


def bomb_damage(work: Working, store: Record) -> int:
    damage = math.ceil(exact(store["warhead_kg"]) * figure(work, "bomb-damage") / 100)
    return work.step(RULES_OF_THUMB, damage, "For {} kg, rounded up", store["warhead_kg"])


def torpedo_hit(work: Working, torpedo: Record) -> int:
    return chance(work, _TORPEDOES[torpedo["guidance"]], torpedo)


def torpedo_damage(work: Working, torpedo: Record) -> int:
    damage = half_up(exact(torpedo["warhead_kg"]) * figure(work, "torpedo-damage") / 100)
    return work.step(RULES_OF_THUMB, damage, "For {} kg of warhead", torpedo["warhead_kg"])


def charge_damage(work: Working, weapon: Record) -> int:
    is_small = (weapon.get("salvo") or 1) >= figure(work, "large-salvo")
    return half_up(figure(work, "small-charge-damage" if is_small else "charge-damage"))


def blast_radius(work: Working, weapon: Record, name: str) -> float:
    radius = figure(work, name) * power(exact(weapon["yield_kt"]), Fraction(1, 3))
    return work.step(RULES_OF_THUMB, plain(radius, 1) or 0.1, "By the cube root of {} kt", weapon["yield_kt"])


def air_to_air_rating(work: Working, missile: Record) -> float:
    cases = {"missile": True, "dogfight": missile.get("dogfight"), "active": "TARH" in missile["guidance"]}
    return plain(
        sum(by_era(work, "rating-air-to-air", case, missile) for case, holds in cases.items() if holds)
    )


def sonar_range(work: Working, sonar: Record, mode: str) -> float:
    direct = by_era(work, "rating-sonar-ranges", f"{sonar['kind']}-{mode}", sonar)
    zones = sonar.get("convergence_zones")
    if not zones:
        return plain(direct)
    text = "As much again for each of its {} convergence zones"
    return work.step(RULES_OF_THUMB, plain(direct * (1 + zones)), text, zones)


def agility(work: Working, aircraft: Record, rating: str) -> float:
    """Return an ATA or D-ATA `rating` from the first row of `rating-aircraft` that fits the aircraft."""
    if rating == "ata" and not aircraft["cannon"]:
        return work.step(RULES_OF_THUMB, 0, "It has no cannon")
    kind, is_large = aircraft["kind"], aircraft.get("size") == "large"
    top_speed = max(aircraft.get(field) or 0 for field in SPEED_FIELDS.values())
    is_fast = top_speed >= figure(work, "supersonic-kts")
    fits = {
        "helicopter": kind == "helicopter",
        "interceptor": (aircraft.get("mission") or "").lower() == "interceptor",
        "agile-fighter": kind == "jet-fighter"
        and (aircraft.get("in_service_year") or 0) >= figure(work, "agile-year"),
        "fighter": kind == "jet-fighter",
        "large-fast": is_large and is_fast,
        "large": is_large,
        "propeller": kind in ("propeller", "seaplane"),
        "fast-jet": is_fast or kind == "vtol",
        "jet": True,
    }
    case = next(case for case, holds in fits.items() if holds)
    meaning = work.rows("rating-aircraft")[case]["meaning"]
    return work.step(RULES_OF_THUMB, plain(work.number("rating-aircraft", case, rating)), meaning)
