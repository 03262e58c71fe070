"""Annex Q's units and table scales."""

import re
from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.errors import invalid_argument, quoted
from rules.exact import json_number, to_fraction
from rules.harpoon.movement import YARDS_PER_NM
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.tables import Tables
from rules.working import Working

Scale = Annotated[str, Ask("A scale of Annex Q by name, or a ratio such as 1:18000.")]

_RULE = "Annex Q"
_RATIO = re.compile(r"(?:1 ?[:/] ?)?([1-9]\d{0,2}(?:,\d{3}){1,2}|[1-9]\d{0,8})", re.ASCII)
_INCHES_PER_YARD, _CM_PER_INCH = 36, Fraction("2.54")
_YARDS = {"nautical-mile": YARDS_PER_NM, "kiloyard": 1000, "yard": 1}


class ConvertResult(TypedDict):
    value: Annotated[float, "The figure in the new unit."]
    unit: Annotated[str, "The key of that unit."]


class TableDistanceResult(TypedDict):
    inches: Annotated[float, "The distance on the table, in inches."]
    centimeters: Annotated[float, "The same in centimeters."]
    ratio: Annotated[int, "The scale: 36000 for 1:36,000."]


class GameDistanceResult(TypedDict):
    range_nm: Annotated[float, "The distance in the game, in nautical miles."]
    range_yd: Annotated[float, "The same in yards."]
    ratio: Annotated[int, "The scale: 36000 for 1:36,000."]


def convert(
    work: Working,
    value: Annotated[Fraction, Ask("The figure to convert.", None, 0, 10**12)],
    from_unit: Annotated[str, Ask("Its unit, such as km, mph or tonnes.")],
    to_unit: Annotated[str, Ask("The unit wanted, such as nm, kts or tons.")],
) -> ConvertResult:
    """Convert a length, speed or mass to another unit."""
    source = find_conversion(work.tables, "unit", from_unit, "from_unit")
    target = find_conversion(work.tables, "unit", to_unit, "to_unit")
    if source["quantity"] != target["quantity"]:
        reason = f"must be a unit of {source['quantity']}, not of {target['quantity']}."
        raise invalid_argument("to_unit", reason)
    if source["key"] in _YARDS and target["key"] in _YARDS:
        factor = Fraction(_YARDS[source["key"]], _YARDS[target["key"]])
        work.step("1.4.2", factor, "The factor, with the game's nautical mile of 2,000 yards")
    else:
        for unit in (source, target):
            work.rests_on(work.tables.basis_of("conversions", unit["key"], "factor", "quantity"))
        factor = to_fraction(source["factor"]) / to_fraction(target["factor"])
        work.step(_RULE, factor, "The factor from {} to {}", source["name"].lower(), target["name"].lower())
    converted = work.step(_RULE, json_number(value * factor, 6), "{} × the factor", value, basis=work.basis)
    return {"value": converted, "unit": target["key"]}


def table_distance(
    work: Working,
    distance: Annotated[Fraction, Ask("A distance in the game.", None, 0, 10**9)],
    unit: Annotated[Literal["nm", "yards"], Ask("Its unit.")] = "nm",
    scale: Scale = "standard-scale",
) -> TableDistanceResult:
    """Convert a distance in the game to a length on the table."""
    ratio = _scale_ratio(work, scale)
    yards = distance * (YARDS_PER_NM if unit == "nm" else 1)
    work.step("1.4.2", yards, "{} {} in yards", distance, unit)
    inches = work.step("1.4.2", yards * _INCHES_PER_YARD / ratio, "In inches on the table")
    return {"inches": json_number(inches), "centimeters": json_number(inches * _CM_PER_INCH), "ratio": ratio}


def game_distance(
    work: Working,
    length: Annotated[Fraction, Ask("A length measured on the table.", None, 0, 10**6)],
    unit: Annotated[Literal["inches", "centimeters"], Ask("Its unit.")] = "inches",
    scale: Scale = "standard-scale",
) -> GameDistanceResult:
    """Convert a length on the table to a distance in the game."""
    ratio = _scale_ratio(work, scale)
    inches = length if unit == "inches" else length / _CM_PER_INCH
    yards = inches * ratio / _INCHES_PER_YARD
    work.step("1.4.2", yards, "{} {} on the table, in yards", length, unit)
    return {"range_nm": json_number(yards / YARDS_PER_NM), "range_yd": json_number(yards), "ratio": ratio}


def find_conversion(tables: Tables, kind: str, name: str, argument: str) -> Record:
    """Return the Annex Q record of this kind with this key, name or alias, or raise `RuleError`."""
    records = tables.of_kind("conversions", kind)
    if name in records:
        return records[name]
    for key, record in records.items():
        if fold(name) in map(fold, [key, record["name"], *(record.get("aliases") or ())]):
            return record
    choices = ", ".join(records) + (", or a ratio such as 1:18000" if kind == "scale" else "")
    hint = did_you_mean(name, records)
    raise invalid_argument(argument, f"must be one of {choices}, not {quoted(name)}.{hint}")


def _scale_ratio(work: Working, scale: str) -> int:
    """Return 18000 for "1:18000", or the ratio of the Annex Q scale with this name."""
    if match := _RATIO.fullmatch(scale):
        ratio = int(match[1].replace(",", ""))
        return work.step("1.4.5", ratio, "The scale's ratio, as given", basis="printed")
    record = find_conversion(work.tables, "scale", scale, "scale")
    work.rests_on(work.tables.basis_of("conversions", record["key"], "ratio"))
    return work.step(record.get("rule") or _RULE, int(record["ratio"]), "The ratio of {}", record["name"])
