"""A matchup as a summary that fits a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from rules.basis import MARKS
from rules.display import counted, number
from rules.harpoon.matchup.shape import Detection, MatchupResult, Row, Side, Strike
from rules.labels import in_words

WIDTH = 79
_NAME, _RANGE, _CHANCE = 26, 15, 6


def summary(result: MatchupResult) -> Iterator[str]:
    """Yield the lines of what each side can do to the other."""
    for own, other in ((result["first"], result["second"]), (result["second"], result["first"])):
        yield from _side(own, other)
        yield ""
    if result["missing"]:
        lacks = "; ".join(f"{lack['name']}: {in_words(lack['field'])}" for lack in result["missing"])
        yield _wrapped(f"The catalog lacks these, so what needs them is ?. {lacks}.")
    yield _wrapped(", ".join(f"{mark} {basis.replace('-', ' ')}" for basis, mark in MARKS.items()) + ".")


def _side(own: Side, other: Side) -> Iterator[str]:
    speed = "" if own["speed_kts"] is None else f", {number(own['speed_kts'])} kts"
    yield _wrapped(f"{own['name']} ({own['position'].replace('-', ' ')}{speed}) against {other['name']}")
    if own["contact_nm"]:
        found = f"{number(own['contact_nm'])} nm{MARKS.get(own['detections'][0]['basis'], '')}"
        yield _wrapped(f"Finds it at {found}, with {own['contact_sensor']}.", "  ")
    else:
        yield "  Has no sure way to find it."
    yield from _sensors("Sensors", own["detections"])
    yield from _weapons("Weapons", own["weapons"])
    yield from (
        _wrapped(f"{refused['name']} cannot fire. {refused['why']}", "  ") for refused in own["cannot_fire"]
    )
    for missile in dict.fromkeys(defense["against"] for defense in own["defenses"]):
        yield _line(f"Against {missile}", "Range", "Hit", "", "\n  ")
        for defense in own["defenses"]:
            if defense["against"] == missile:
                arriving = f"{_pct(defense['terminal_hit_pct'], defense)} as it arrives"
                is_same = defense["terminal_hit_pct"] == defense["hit_pct"]
                yield _row(defense, defense["hit_pct"], "" if is_same else arriving)
    for helicopter in own["helicopters"]:
        yield from _sensors(f"{helicopter['name']} sensors", helicopter["detections"])
        yield from _weapons(f"{helicopter['name']} weapons", helicopter["weapons"])


def _sensors(title: str, detections: Sequence[Detection]) -> Iterator[str]:
    if detections:
        yield _line(title, "Range", "Chance", "", "\n  ")
    for row in detections:
        is_rolled = row["detect_pct"] is not None or row["medium"] in ("radar", "sonar")
        yield _line(
            row["name"], _range(row), _pct(row["detect_pct"], row) if is_rolled else "", row["note"] or ""
        )


def _weapons(title: str, strikes: Sequence[Strike]) -> Iterator[str]:
    if strikes:
        yield _line(title, "Range", "Hit", "", "\n  ")
    yield from (_row(strike, strike["hit_pct"], _effect(strike)) for strike in strikes)


def _effect(strike: Strike) -> str:
    fewest, most = strike["critical_hits"] or (None, None)
    criticals = f"{fewest} to {most}" if fewest != most else f"{most}"
    criticals += MARKS.get(strike["critical_hits_basis"] or "", "")
    said = [
        "airburst"
        if strike["airburst"]
        else strike["damage"] is not None and counted(strike["damage"], "point"),
        "sinks it" if strike["sunk"] else most is not None and f"{criticals} critical hits",
        strike["rounds_per_turn"] and f"{strike['rounds_per_turn']} a turn",
    ]
    return ", ".join(phrase for phrase in said if isinstance(phrase, str))


def _row(row: Row, hit_pct: int | None, more: str) -> str:
    return _line(row["name"], _range(row), _pct(hit_pct, row), more)


def _range(row: Row) -> str:
    if not row["range_nm"]:
        return "?" if row["range_nm"] is None else "overhead"
    ends = dict.fromkeys(number(end) for end in (row["min_range_nm"], row["range_nm"]) if end)
    return f"{'-'.join(ends)} nm{MARKS.get(row['basis'], '')}"


def _pct(chance: int | None, row: Row) -> str:
    return "?" if chance is None else f"{chance}%{MARKS.get(row['basis'], '')}"


def _line(name: str, reach: str, chance: str, more: str, indent: str = "    ") -> str:
    """Return one row of a table. A long name takes a line of its own, and the last column wraps."""
    above, _, margin = indent.rpartition("\n")
    lines = [above] if "\n" in indent else []
    first = margin + name
    if len(first) >= _NAME:
        lines += textwrap.wrap(first, WIDTH, subsequent_indent=margin)
        first = ""
    start = f"{first:{_NAME}}{reach:{_RANGE}}{chance:{_CHANCE}} "
    lines += textwrap.wrap(more, WIDTH, initial_indent=start, subsequent_indent=" " * len(start)) or [
        start.rstrip()
    ]
    return "\n".join(lines)


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=f"{indent}  ")
