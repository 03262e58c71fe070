"""The damage-point schemes of Annex Q. Each is parsed once, since an import applies it to every ship."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from rules.basis import Basis
from rules.errors import RuleError
from rules.exact import json_number, power, to_fraction
from rules.names import fold
from rules.records import Record
from rules.table_checks import duplicate_names
from rules.tables import Tables

_TERMS = (
    ("exponent", 1, "({text})^{figure}"),
    ("coefficient", 1, "{figure} × {text}"),
    ("divisor", 1, "{text} / {figure}"),
    ("offset", 0, "{text} + {figure}"),
)


@dataclass(frozen=True)
class Band:
    """A range of tonnage with its formula. `text` is the formula in words, with braces for the tonnage."""

    up_to_tons: int | None
    factor: Fraction
    exponent: Fraction
    offset: Fraction
    text: str

    def points(self, tons: Fraction) -> Fraction:
        """Return the damage points for this tonnage, before modifiers and rounding."""
        return self.factor * power(tons, self.exponent) + self.offset


@dataclass(frozen=True)
class Modifier:
    name: str
    pct: Fraction
    basis: Basis


@dataclass(frozen=True)
class Scheme:
    """A damage-point scheme. `modifiers` is keyed by folded name."""

    name: str
    basis: Basis
    bands: tuple[Band, ...]
    bands_basis: Basis
    modifiers: Mapping[str, Modifier]
    rounding: str
    rounding_basis: Basis


def scheme_records(tables: Tables) -> Mapping[str, Record]:
    """Return Annex Q's records of the schemes that turn tonnage into damage points, by key."""
    return tables.of_kind("conversions", "damage-points")


def scheme_of(tables: Tables, key: str) -> Scheme:
    """Return the damage-point scheme with this key, parsed and cached, or raise `RuleError`."""
    return tables.remember((Scheme, key), lambda: _build_scheme(tables, key))


def scheme_faults(scheme: Record) -> Iterator[str]:
    """Yield a message for each repeated modifier, and wherever a tonnage is not in exactly one band."""
    for name in duplicate_names(modifier["name"] for modifier in scheme.get("modifiers") or ()):
        yield f"The modifier {name} comes twice."
    bands = _sorted_bands(scheme)
    if not bands:
        yield "A damage-point scheme needs at least one band."
        return
    if start := bands[0].get("over_tons"):
        yield f"There is a gap: no band covers ships of up to {start:,} tons."
    for band in bands:
        over, up_to = band.get("over_tons") or 0, band.get("up_to_tons")
        if up_to is not None and up_to <= over:
            yield f"The band over {over:,} tons must end above that, not at {up_to:,}."
    for lower, upper in pairwise(bands):
        end, start = lower.get("up_to_tons"), upper.get("over_tons")
        if end is None or (start is not None and start < end):
            yield f"The bands overlap: two of them cover ships just over {start or 0:,} tons."
        elif start is not None and start > end:
            yield f"There is a gap: no band covers ships over {end:,} and up to {start:,} tons."
    if all(band.get("up_to_tons") is not None for band in bands):
        yield f"There is a gap: no band covers ships over {bands[-1]['up_to_tons']:,} tons."


def _sorted_bands(scheme: Record) -> list[Record]:
    """Return the bands by upper end, so that one with no start begins where the one below it ends."""
    by_start = sorted(scheme.get("bands") or (), key=lambda band: band.get("over_tons") or 0)
    return sorted(by_start, key=lambda band: (band.get("up_to_tons") is None, band.get("up_to_tons") or 0))


def _build_scheme(tables: Tables, key: str) -> Scheme:
    """Build the damage-point scheme with this key from Annex Q. Raise `RuleError` if there is none."""
    record = scheme_records(tables).get(key)
    if record is None:
        raise RuleError(f"Annex Q has no damage-point scheme {key}.", "scheme")
    modifiers = {}
    for entry in record.get("modifiers") or ():
        basis = tables.basis_of_item("conversions", key, "modifiers", entry)
        modifiers[fold(entry["name"])] = Modifier(entry["name"], to_fraction(entry["pct"]), basis)
    return Scheme(
        name=record["name"],
        basis=tables.basis_of("conversions", key),
        bands=tuple(map(_build_band, _sorted_bands(record))),
        bands_basis=tables.basis_of("conversions", key, "bands"),
        modifiers=modifiers,
        rounding=record.get("rounding") or "half-up",
        rounding_basis=tables.basis_of("conversions", key, "rounding"),
    )


def _build_band(band: Record) -> Band:
    """Build a tonnage band's damage-point formula, and its text, with defaults for terms left out."""
    terms, text = {}, "{} tons"
    for name, usual, form in _TERMS:
        terms[name] = to_fraction(usual if band.get(name) is None else band[name])
        if terms[name] != usual:
            text = form.format(text=text, figure=json_number(terms[name], 9))
    factor = terms["coefficient"] / terms["divisor"]
    return Band(band.get("up_to_tons"), factor, terms["exponent"], terms["offset"], text.replace("+ -", "− "))
