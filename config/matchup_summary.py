"""A matchup as a summary that fits a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from annexes.schema.collections import collection_of
from rules.basis import MARKS, MARKS_KEY
from rules.display import counted, number
from rules.harpoon.matchup.shape import Defense, Detection, MatchupResult, Row, Side, Strike
from rules.harpoon.wording import CONDITIONS

WIDTH = 79
_NAME, _RANGE, _CHANCE = 26, 15, 6


def summary(result: MatchupResult) -> Iterator[str]:
    """Yield the lines of what each side can do to the other."""
    for own, other in ((result["first"], result["second"]), (result["second"], result["first"])):
        yield from _side(own, other)
        yield ""
    if result["missing"]:
        lacks = "; ".join(
            f"{lack['name']}: {collection_of(lack['reference']).label_of(lack['field'])}"
            for lack in result["missing"]
        )
        yield _wrapped(f"A ? is unknown, because the catalog lacks: {lacks}.")
    yield _wrapped(", ".join(MARKS_KEY) + ".")


def _side(own: Side, other: Side) -> Iterator[str]:
    speed = "" if own["speed_kts"] is None else f", {number(own['speed_kts'])} kts"
    yield _wrapped(f"{own['name']} ({own['position'].replace('-', ' ')}{speed}) against {other['name']}")
    if own["contact_nm"]:
        found = f"{number(own['contact_nm'])} nm{MARKS.get(own['detections'][0]['known_basis'], '')}"
        more = " A sensor whose range is unknown may find it further off." * own["contact_is_uncertain"]
        yield _wrapped(f"Finds it at {found}, with {own['contact_sensor']}.{more}", "  ")
    elif own["contact_is_uncertain"]:
        yield "  The range at which it finds it is unknown."
    else:
        yield "  Has no sure way to find it."
    yield from _sensors("Sensors", own["detections"])
    yield from _weapons("Weapons", own["weapons"])
    for refused in own["cannot_fire"]:
        at = f" at {refused['against']}" if refused["against"] else ""
        yield _wrapped(f"{refused['name']} cannot fire{at}. {refused['why']}", "  ")
    for missile in dict.fromkeys(defense["against"] for defense in own["defenses"]):
        yield _heading(f"Against {missile}", "Hit")
        yield from (_defense(defense) for defense in own["defenses"] if defense["against"] == missile)
    for helicopter in own["helicopters"]:
        yield from _sensors(f"{helicopter['name']} sensors", helicopter["detections"])
        yield from _weapons(f"{helicopter['name']} weapons", helicopter["weapons"])


def _sensors(title: str, detections: Sequence[Detection]) -> Iterator[str]:
    if detections:
        yield _heading(title, "Chance")
    for row in detections:
        is_rolled = row["detect_pct"] is not None or row["medium"] in ("radar", "sonar")
        yield _line(
            row["name"], _range(row), _pct(row["detect_pct"], row) if is_rolled else "", row["note"] or ""
        )


def _weapons(title: str, strikes: Sequence[Strike]) -> Iterator[str]:
    if strikes:
        yield _heading(title, "Hit")
    yield from (_row(strike, strike["hit_pct"], _effect(strike)) for strike in strikes)


def _defense(defense: Defense) -> str:
    cruising, arriving = defense["hit_pct"], defense["terminal_hit_pct"]
    if defense["cruising_refusal"]:
        return _row(defense, arriving, "only as it arrives")
    if defense["terminal_refusal"]:
        return _row(defense, cruising, "not as it arrives")
    return _row(defense, cruising, "" if arriving == cruising else f"{_pct(arriving, defense)} as it arrives")


def _effect(strike: Strike) -> str:
    fewest, most = strike["critical_hits"] or (None, None)
    mark = MARKS.get(strike["effect_basis"] or "", "")
    criticals = f"{fewest} to {most}" if fewest != most else f"{most}"
    criticals += MARKS.get(strike["critical_hits_basis"] or "", "")
    said = [
        "airburst"
        if strike["airburst"]
        else strike["damage"] is not None and counted(strike["damage"], "point") + mark,
        "sinks it" if strike["sunk"] else most is not None and f"{criticals} critical hits",
        strike["rounds_per_turn"] and f"{strike['rounds_per_turn']} a turn",
        strike["setting_kts"] and f"at {number(strike['setting_kts'])} kts",
    ]
    effect = ", ".join(phrase for phrase in said if isinstance(phrase, str))
    # The range already tells a gun's two halves apart.
    conditions = [CONDITIONS[code] for code in strike["conditions"] if not code.endswith("half-range")]
    return " ".join([f"{effect}." if effect and conditions else effect, *conditions]).strip()


def _row(row: Row, hit_pct: int | None, more: str) -> str:
    return _line(row["name"], _range(row), _pct(hit_pct, row), more)


def _range(row: Row) -> str:
    if not row["range_nm"]:
        return "?" if row["range_nm"] is None else "overhead"
    ends = dict.fromkeys(number(end) for end in (row["min_range_nm"], row["range_nm"]) if end)
    return f"{'-'.join(ends)} nm{MARKS.get(row['known_basis'], '')}"


def _pct(chance: int | None, row: Row) -> str:
    return "?" if chance is None else f"{chance}%{MARKS.get(row['known_basis'], '')}"


def _heading(title: str, chance: str) -> str:
    """Return a table's first row, after a blank line."""
    return "\n" + _line(title, "Range", chance, "", margin="  ")


def _line(name: str, reach: str, chance: str, more: str, margin: str = "    ") -> str:
    """Return one row of a table. A long name takes a line of its own, and the last column wraps."""
    first, above = margin + name, []
    if len(first) >= _NAME:
        first, above = "", textwrap.wrap(first, WIDTH, subsequent_indent=margin)
    start = f"{first:{_NAME}}{reach:{_RANGE}}{chance:{_CHANCE}} "
    row = textwrap.wrap(more, WIDTH, initial_indent=start, subsequent_indent=" " * len(start))
    return "\n".join(above + (row or [start.rstrip()]))


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=f"{indent}  ")
