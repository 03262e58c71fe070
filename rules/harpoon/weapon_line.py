"""A weapon line (2.2.1.5), and its canonical text.

ARCS(BARRELS)MOUNTS name w/COUNT load, COUNT load RATE/turn //COUNT director LETTERS
"""

import re
from dataclasses import dataclass, field
from itertools import groupby

from rules.errors import RuleError

# What ends a name that is not in quotes. The w of a word, as in "Bow/Stern", does not.
MARKER = re.compile(
    r"(?P<director>/\s*/)|(?<![^\W\d])(?<!-)w\s*/(?!\s*/)|(?<![^\s,])(?P<rate>[0-9]+)\s*/\s*turn\b",
    re.IGNORECASE,
)

_READS_AS_SOMETHING_ELSE = re.compile(r'^["“”„=,/]|^[x×]( |$)|[,/]$|(^|[\s,])[a-q]$', re.IGNORECASE)
_READS_AS_ARCS = re.compile(r"[a-z][a-z\d&/\s]*\(", re.IGNORECASE)


@dataclass(frozen=True)
class Counted:
    count: int
    name: str


@dataclass(frozen=True)
class WeaponLine:
    """A parsed weapon line. `arcs` has an entry for each mount, empty for all round. A pad has none."""

    arcs: tuple[tuple[str, ...], ...] = ((),)
    barrels: int | None = None
    rotary: bool = False
    count: int = 1
    name: str = ""
    pad: str | None = None
    loads: tuple[Counted, ...] = ()
    director: Counted | None = None
    shared_directors: tuple[str, ...] = ()
    annexes: tuple[str, ...] = ()
    notices: tuple[str, ...] = field(default=(), compare=False)
    rate_of_fire: int | None = None
    """The rounds that each mount fires in a turn, if the line states them."""


def write_weapon_line(line: WeaponLine) -> str:
    """Return the line's canonical text. A name that would not parse back without a catalog is quoted."""
    prefix = f"{line.pad.capitalize()} Pad" if line.pad else _format_arcs(line.arcs)
    bracket = "(R)" if line.rotary else f"({line.barrels})" if line.barrels else ""
    parts = [f"{prefix}{bracket or ' '}{line.count}".lstrip()]
    if line.name:
        looks_like_arcs = not (prefix or bracket) and bool(_READS_AS_ARCS.match(line.name))
        parts.append(_quote_if_needed(line.name, quote=looks_like_arcs))
    if line.loads:
        loads = (f"{load.count} {_quote_if_needed(load.name, quote=',' in load.name)}" for load in line.loads)
        parts.append(f"w/{', '.join(loads)}")
    if line.rate_of_fire:
        parts.append(f"{line.rate_of_fire}/turn")
    if line.director:
        parts.append(f"//{line.director.count} {_quote_if_needed(line.director.name)}")
    if line.shared_directors:
        parts.append(f"//={','.join(line.shared_directors)}")
    if line.annexes:
        parts.append(", ".join(line.annexes))
    return " ".join(parts)


def _format_arcs(arcs: tuple[tuple[str, ...], ...]) -> str:
    """Return the mounts' arcs as in "2F/A", or "" if all round. Raise `RuleError` if only some have arcs."""
    if not any(arcs):
        return ""
    if not all(arcs):
        raise RuleError("Put mounts that fire all round on a separate line from mounts with arcs.", "arcs")
    runs = [("&".join(codes), len(list(mounts))) for codes, mounts in groupby(arcs)]
    even = len({count for _, count in runs}) == 1
    return "/".join(codes if even or count == 1 else f"{count}{codes}" for codes, count in runs)


def _quote_if_needed(name: str, *, quote: bool = False) -> str:
    if quote or MARKER.search(name) or _READS_AS_SOMETHING_ELSE.search(name):
        return '"' + re.sub('["“”„]', '""', name) + '"'
    return name
