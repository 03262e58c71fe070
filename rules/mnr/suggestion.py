"""A profile for a ship that the game has no row for. The rule is our own, so it gives estimates."""

from collections.abc import Iterator
from typing import Annotated, TypedDict

from rules.arguments import Ask, Platform
from rules.basis import ESTIMATED
from rules.errors import RuleError, quoted
from rules.table_checks import Rows
from rules.working import Working

KINDS = ("carrier", "cruiser", "destroyer", "other")

_RULE = "Suggested profiles"
_DAMAGE, _DICE = "mnr-suggested-damage", "mnr-suggested-dice"


class Suggestion(TypedDict):
    mnr_attack_dice: Annotated[int, "Its rate of fire within the horizon."]
    mnr_aa_only: Annotated[bool, "Those dice count against air targets only."]
    mnr_oth_dice: Annotated[int, "Its rate of fire over the horizon."]
    mnr_oth_aa: Annotated[bool, "It has OTH AA."]
    mnr_asw: Annotated[bool, "It can attack submarines."]
    mnr_damage_points: Annotated[int, "The retained damage at which it sinks."]
    estimated: Annotated[list[str], "All of these fields, to be marked as estimates if they are entered."]


SUGGESTED = tuple(name for name in Suggestion.__annotations__ if name != "estimated")


def mnr_suggest(
    work: Working, ship: Annotated[Platform, Ask("A surface ship of the catalog.")]
) -> Suggestion:
    """Estimate a Modern Naval Rules profile from a ship's type, tonnage and missiles."""
    kind, tons = _kind_and_tons(ship)
    warship = ship.document.get("category") not in ("merchant", "auxiliary")
    strike, air_defense = _missiles(ship, "SSM"), _missiles(ship, "SAM", "SAM/SSM")
    rounds = sum(count for count, _ in strike)
    heavy = rounds >= _threshold(work, "heavy-battery")
    aa_only = kind == "carrier" and not strike
    attack = 2 if aa_only else (1 + heavy if kind == "carrier" else warship + bool(strike) + heavy)
    noun = "ship" if kind == "other" else kind
    _note_estimate(work, attack, "Attack dice of this {}, with {} anti-ship missiles", noun, rounds)
    far = any(reach >= _threshold(work, "oth-range") for _, reach in strike)
    oth = _note_estimate(work, far * (1 + heavy), "OTH dice, by the number and range of those missiles")
    oth_aa = not aa_only and any(reach >= _threshold(work, "oth-aa-range") for _, reach in air_defense)
    _note_estimate(work, oth_aa, "OTH AA, by the range of its surface-to-air missiles")
    asw = warship and not aa_only and tons >= _threshold(work, "asw-tons")
    _note_estimate(work, asw, "ASW, by its type and tonnage")
    rows = [name for name, row in work.rows(_DAMAGE).items() if row["kind"] == kind]
    points = work.whole(_DAMAGE, work.band(_DAMAGE, "from_tons", tons, rows), "damage_points")
    _note_estimate(work, points, "Damage points at {} tons", tons)
    return {
        "mnr_attack_dice": attack,
        "mnr_aa_only": aa_only,
        "mnr_oth_dice": oth,
        "mnr_oth_aa": oth_aa,
        "mnr_asw": asw,
        "mnr_damage_points": points,
        "estimated": list(SUGGESTED),
    }


def kind_faults(rows: Rows) -> Iterator[str]:
    """Yield a fault for each unknown kind of ship in the rows, and for each kind that has no row."""
    kinds = {row["kind"] for row in rows.values()}
    for kind in sorted(kinds - {*KINDS}):
        yield f"A kind must be one of {', '.join(KINDS)}, not {quoted(kind)}."
    yield from (f"The rules need a row of the kind {kind}." for kind in KINDS if kind not in kinds)


def _kind_and_tons(ship: Platform) -> tuple[str, int]:
    """Return the ship's kind, one of KINDS, and displacement. Raise for a non-surface ship or no tonnage."""
    document = ship.document
    name, category, code = document.get("name"), document.get("category"), document.get("type") or ""
    if ship.collection != "ships" or category == "submarine":
        raise RuleError(f"Only a surface ship has a profile to suggest, and {name} is not one.", "ship")
    tons = document.get("derived", {}).get("displacement_tons")
    if tons is None:
        raise RuleError(f"{name} has no displacement to suggest a profile from. Enter one first.", "ship")
    if category == "aviation":
        return "carrier", tons
    if "DESTROYER" in code or code.startswith(("DD", "DL")):
        return "destroyer", tons
    capital = "CRUISER" in code or code.startswith(("CG", "CA", "CL", "BB", "BC", "BATTLE"))
    return "cruiser" if capital and category == "combatant" else "other", tons


def _missiles(ship: Platform, *roles: str) -> list[tuple[int, float]]:
    """Return (number aboard, range in nm) for each load of missiles with one of these roles."""
    missiles = []
    for mount in ship.document.get("mounts") or ():
        one_per_barrel = {"count": mount.get("barrels") or 1, "weapon": mount.get("weapon")}
        for load in mount.get("loads") or [one_per_barrel]:
            weapon = ship.included.get(load["weapon"] or "", {})
            if weapon.get("role") in roles:
                missiles.append((load["count"] * mount["count"], weapon.get("max_range_nm") or 0))
    return missiles


def _threshold(work: Working, case: str) -> int:
    """Return this row's value in the table `mnr-suggested-dice`."""
    return work.whole(_DICE, case, "value")


def _note_estimate(work: Working, value: int, text: str, *figures: object) -> int:
    """Record an estimated step in the working, and return its value."""
    return work.step(_RULE, value, text, *figures, basis=ESTIMATED)
