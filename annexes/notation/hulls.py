"""A named hull, with her number and her years in a fit: `Fife (DD-991) 1987-2003`."""

import re

from annexes.notation.lists import split_entries
from rules.fits import format_years
from rules.records import Record

_YEAR = r"(?:1[89]|2[01])\d\d"
_YEARS = (
    rf"(?i:(?:from |since )?(?P<first>{_YEAR}) ?(?:[-–—/]|to|until) ?(?:(?P<last>{_YEAR}|\d\d)|present|now)?"
    rf"|(?:from|since) (?P<since>{_YEAR})|(?:to|until|[-–—]) ?(?P<until>{_YEAR}))"
)
# A lone figure is a year only beside a number. By itself in brackets, it is the number.
_DATED = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.*\S) ?\((?P<number>[^()]*)\),? \(?{_YEARS}\)?",
        rf"(?P<name>.*\S) ?\((?P<number>[^()]*)\),? \(?(?P<since>{_YEAR})\)?",
        rf"(?P<name>.*\S) ?\((?:(?P<number>[^()]*?)[,;]? )??{_YEARS}\)",
        rf"(?P<name>.*\S) ?\((?P<number>[^()]*\d[^()]*)[,;] (?P<since>{_YEAR})\)",
        rf"(?P<name>.*?[^\s,]),? (?P<number>){_YEARS}",
    )
]
_NUMBERED = re.compile(r"(.*\S) ?\(([^()]*)\)")
_ONLY_YEARS = re.compile(rf"\(?(?:{_YEARS}|{_YEAR})\)?")
_SEMICOLON_BEFORE_YEARS = re.compile(rf";(?= (?:{_YEARS}|{_YEAR})\))")
_LONGEST = 300


class DatedHull(dict[str, object]):
    """A hull in whose `text` years were found. An export from before hulls had years did not mean them."""

    text: str


def split_hulls(text: str) -> list[str]:
    """Split a list of hulls at its semicolons, or else its commas, but for those before a hull's years."""
    text = text if '"' in text else _SEMICOLON_BEFORE_YEARS.sub(",", text)
    if (entries := split_entries(text)) != [text]:
        return entries
    hulls: list[str] = []
    for piece in split_entries(text, ","):
        if hulls and _ONLY_YEARS.fullmatch(piece):
            hulls[-1] += f", {piece}"
        else:
            hulls.append(piece)
    return hulls


def parse_hull(text: str) -> Record:
    """Return the name, and any number and years, of text such as `Fife (DD-991, from 1987)`."""
    matches = (pattern.fullmatch(text) for pattern in _DATED if len(text) <= _LONGEST)
    if not (match := next(filter(None, matches), None)):
        return parse_undated_hull(text)
    found = match.groupdict()
    first, last = found.get("first") or found["since"], found.get("last") or found.get("until")
    years = {"from_year": first and int(first), "to_year": last and int(last)}
    if first and last and len(last) == 2:
        years["to_year"] = int(first) + (int(last) - int(first)) % 100
    hull = DatedHull(name=found["name"], number=found["number"] or None, **years)
    hull.text = text
    return hull


def parse_undated_hull(text: str) -> Record:
    """Return the name and any number of text such as `Fife (DD-991)`."""
    numbered = _NUMBERED.fullmatch(text) if len(text) <= _LONGEST else None
    return {"name": numbered[1], "number": numbered[2]} if numbered else {"name": text}


def format_hull(hull: Record) -> str:
    """Return the hull as `Fife (DD-991) 1987-2003`, less whatever is unknown."""
    number = hull["number"] and f"({hull['number']})"
    return " ".join(filter(None, [hull["name"], number, format_years(hull["from_year"], hull["to_year"])]))
