"""Parses the figures in an infobox's prose, each with the words beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from annexes.importing.articles.infobox import Line
from annexes.notation.numerals import to_int_or_float
from annexes.notation.units import MeasureUnit, round_half_up, spellings_for, unit_named
from rules.harpoon.shared_types import KNOTS_PER_MACH

_NUMBER = r"\d{1,3}(?:[, ]\d{3}){1,2}(?!\d)|\d{1,7}(?:\.\d{1,3})?"
_FIGURE = re.compile(
    rf"(?<![\w.])(?<![A-Za-z]-)({_NUMBER})((?:\+?\s?(?:[-–—/]|to)\s?(?:{_NUMBER}))*)"
    r"\+?[\s-]?((?:[A-Za-z/]+ ?){0,2})"
)
_BRACKET = re.compile(r"\(([^()]*)\)")
_MACH = re.compile(r"(?i)\bmach (\d{1,2}(?:\.\d+)?)")
_YEAR = re.compile(r"(?<!\d)(1[89]\d\d|20\d\d)(?!\d)")


@dataclass(frozen=True)
class Quantity:
    value: float
    """In the unit that was asked for. Of a range, its first figure."""
    last: float
    words: str
    """The words that label it, in lower case."""
    line: Line


def parse_quantities(lines: Sequence[Line], unit_name: str) -> list[Quantity]:
    """Return every figure that converts to this unit, without those that only repeat one in another unit."""
    results, heading = [], ""
    for line in lines:
        text = _BRACKET.sub(lambda bracket: _replace_bracket(bracket[1], unit_name), line.text)
        figures = list(_find_figures(text, unit_named(unit_name), bare=not line.emphasized))
        if not figures and (line.emphasized or text.endswith(":")):
            heading = text
        for value, last, words in figures:
            results.append(Quantity(value, last, f"{words} {heading}".lower(), line))
    return results


def _replace_bracket(text: str, unit_name: str) -> str:
    """Return what replaces a bracket: its text if it labels a figure, "" for a conversion, else its words."""
    figures = list(_find_figures(text, unit_named(unit_name), bare=False))
    if figures and any(re.search("[a-z]{4}", words) for *_, words in figures):
        return f"; {text};"
    return "" if figures else re.sub(r"[\d,;]", "", text)


def _find_figures(text: str, unit: MeasureUnit, *, bare: bool) -> Iterator[tuple[float, float, str]]:
    """Yield (first value, last value of a range, nearby words) for each figure, converted to `unit`.

    With `bare`, a figure that has no unit may count too.
    """
    if unit.name == "kts":
        text = _MACH.sub(lambda mach: f"{float(mach[1]) * KNOTS_PER_MACH:.0f} kts", text)
    for part in re.split(r";|,(?!\d{3})| or | and ", text):
        label, _, part = part.rpartition(":")
        figures = [(match, *_leading_unit(match[3], unit)) for match in _FIGURE.finditer(part)]
        # A figure with no unit counts only where nothing else in its part has one, or could be one.
        kept = [figure for figure in figures if figure[1]]
        kept = kept or [figure for figure in figures[:1] if bare and _is_bare(figure[0], part)]
        for index, (match, stated_unit, length) in enumerate(kept):
            end = kept[index + 1][0].start() if kept[index + 1 :] else len(part)
            before = "" if index else part[: match.start()]
            numbers = re.findall(_NUMBER, match[1] + " ; " + match[2])
            first, last = (_convert(numbers[side], stated_unit or unit, unit) for side in (0, -1))
            yield first, last, f"{label} {before} {part[match.start(3) + length : end]}"


def _is_bare(match: re.Match[str], part: str) -> bool:
    """Return True if the figure has no unit, and only labels such as `standard` or `submerged` around it."""
    labels = r"(?i)\s*(?:standard|full|light|surfaced?|submerged|max\w*|load|\s)*"
    return bool(re.fullmatch(labels, part[: match.start()]) and re.fullmatch(labels, part[match.start(3) :]))


def _leading_unit(words: str, wanted: MeasureUnit) -> tuple[MeasureUnit | None, int]:
    """Return the unit that the words start with and its length, or (None, 0). Miles are statute miles."""
    spellings = spellings_for(wanted)
    for typed in (words.rstrip(), *words.split()[:1]):
        if unit := spellings.get(re.sub("[ /]", "", typed.lower())):
            return unit if unit.size else unit_named("mi"), len(typed)
    return None, 0


def _convert(number: str, source: MeasureUnit, target: MeasureUnit) -> float:
    """Parse a number in the `source` unit, and return it rounded in the `target` unit."""
    value = Decimal(re.sub("[, ]", "", number))
    if source == target and target.name not in ("long tons", "m"):
        return to_int_or_float(round_half_up(value, 2))
    return to_int_or_float(round_half_up(value * source.size / target.size, target.places))


def find_years(text: str) -> list[int]:
    return [int(year) for year in _YEAR.findall(text)]
