"""The calculator that takes a weapon line apart."""

import json
from dataclasses import asdict
from typing import Annotated, TypedDict, cast

from rules.arguments import Ask
from rules.harpoon.weapon_line import write_weapon_line
from rules.harpoon.weapon_line_parser import parse_weapon_line
from rules.working import Working


class CountedName(TypedDict):
    count: Annotated[int, "How many."]
    name: Annotated[str, "What they are."]


class WeaponLineResult(TypedDict):
    line: Annotated[str, "The line as the product writes it."]
    arcs: Annotated[list[list[str]], "For each mount, the arcs that it fires into. None means all round."]
    barrels: Annotated[int | None, "Barrels, rails or tubes per mount; a pad's launch spots."]
    rotary: Annotated[bool, "It is a rotary gun."]
    count: Annotated[int, "How many mounts; the helicopters that a pad carries."]
    name: Annotated[str, "What the mount is called."]
    pad: Annotated[str | None, "Where the helicopter pad is, if this is one."]
    loads: Annotated[list[CountedName], "What each mount holds."]
    director: Annotated[CountedName | None, "The line's own directors."]
    shared_directors: Annotated[list[str], "The directors of earlier lines that it uses."]
    rate_of_fire: Annotated[int | None, "What each mount fires in a turn, if the line states it."]
    annexes: Annotated[list[str], "The annex letters in the margin."]
    notices: Annotated[list[str], "What had to be assumed."]


def weapon_line(
    work: Working,
    line: Annotated[str, Ask("A weapon line, such as A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91 D.")],
) -> WeaponLineResult:
    """Split a weapon line from a ship listing into its parts."""
    parsed = parse_weapon_line(line, arcs=work.tables.arcs)
    rule, label = ("4.3.5.1.2", "Helicopters") if parsed.pad else ("2.2.1.5", "Mounts")
    work.step(rule, parsed.count, label)
    for code in dict.fromkeys(code for arcs in parsed.arcs for code in arcs):
        span = [work.whole("arcs", code, "from_deg"), work.whole("arcs", code, "to_deg")]
        work.step("2.2.1.7.2", span, "Arc {}, in degrees clockwise from the bow", code)
    for load in parsed.loads:
        work.step("2.2.1.5", load.count * parsed.count, "{} in all, at {} to a mount", load.name, load.count)
    parts = json.loads(json.dumps(asdict(parsed)))  # Its tuples become lists.
    return cast(WeaponLineResult, {"line": write_weapon_line(parsed), **parts})
