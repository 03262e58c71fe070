"""The cohesion test: table C-9."""

from fractions import Fraction
from typing import Annotated, Literal, TypedDict

from rules.arguments import Ask
from rules.exact import json_number
from rules.micronauts.lookup import sum_modifiers, table_key
from rules.micronauts.salvo import D20
from rules.working import Working

Navy = Literal["japanese", "us", "italian", "french", "russian", "dutch", "other"]

PASS = "pass"

_TABLE = table_key("C-9")


class CohesionResult(TypedDict):
    modifier: Annotated[int, "What is added to the roll."]
    chances: Annotated[dict[str, float], "The chance of pass, and of each row of table C-9."]
    fail_by: Annotated[int | None, "By how much the roll fails; 0 if it passes."]
    result: Annotated[str | None, "Pass, or the row of table C-9 that the roll gives."]
    effect: Annotated[str | None, "What a failed roll makes the squadron do."]


def micronauts_cohesion(
    work: Working,
    cohesion: Annotated[
        int, Ask("The force's cohesion: the highest modified roll that passes.", None, 1, 30)
    ],
    roll: Annotated[int | None, Ask("The D20 as thrown.", None, 1, 20)] = None,
    night: Annotated[bool, Ask("It is night.")] = False,
    fog: Annotated[bool, Ask("There is fog.")] = False,
    navy: Annotated[Navy, Ask("The squadron's navy, which matters at night.")] = "other",
    flagship_radar: Annotated[bool, Ask("The flagship has radar.")] = False,
    flagship_not_leading: Annotated[bool, Ask("The flagship is not in the lead.")] = False,
    flagship_bridge_hit: Annotated[bool, Ask("The flagship's bridge is hit.")] = False,
    out_of_formation: Annotated[bool, Ask("The squadron is out of formation.")] = False,
    ships_in_smoke: Annotated[int, Ask("How many of its ships are in smoke this turn.", None, 0, 50)] = 0,
    no_firing: Annotated[bool, Ask("There was no firing in the turn before.")] = False,
) -> CohesionResult:
    """Test whether a Micronauts squadron holds together, and find what it does if not."""
    nation = "french-russian-dutch" if navy in ("french", "russian", "dutch") else navy
    cases = {
        f"{nation}-night": night and navy != "other",
        "flagship-radar": flagship_radar,
        "flagship-not-leading": flagship_not_leading,
        "flagship-bridge-hit": flagship_bridge_hit,
        "out-of-formation": out_of_formation,
        "ship-in-smoke": ships_in_smoke,
        "no-firing": no_firing,
    }
    modifier = sum_modifiers(work, "C-9-modifiers", cases)
    rows = [name for name, row in work.rows(_TABLE).items() if row["night"] == (night or fog)]
    fails = {face: max(0, face + modifier - cohesion) for face in D20}
    results = {face: work.band(_TABLE, "from_fail", by, rows) if by else PASS for face, by in fails.items()}
    chances = {
        name: json_number(Fraction([*results.values()].count(name), len(D20))) for name in (PASS, *rows)
    }
    work.step("C-9", chances[PASS], "Passes: D20 with {} is at most {}", f"{modifier:+}", cohesion)
    fail_by = result = effect = None
    if roll is not None:
        fail_by, result = fails[roll], results[roll]
        effect = work.cell(_TABLE, result, "meaning") if fail_by else None
        work.step("C-9", effect or "It passes", "On a roll of {}", roll)
    return {"modifier": modifier, "chances": chances, "fail_by": fail_by, "result": result, "effect": effect}
