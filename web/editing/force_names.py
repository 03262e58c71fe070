"""The names that tie a force's grids together: the sides, teams and bases that its boxes offer and follow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from annexes.problems import Remark
from annexes.schema.parts import Labels
from rules.errors import quoted
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.references import Reference
from web.editing.boxes import clean_text
from web.editing.grids import Cells

_ON_A_SIDE = ("airfields", "units")


@dataclass(frozen=True)
class ForceNames:
    """What a force's form offers in its boxes before any script runs."""

    sides: list[str]
    teams: list[str]
    bases: list[str]
    sides_in_use: list[str]
    """For each row of the sides, its name if it has units or airfields, or else ""."""

    @classmethod
    def of(cls, boxes: Mapping[str, Any], start: Record, labels: Labels) -> "ForceNames":
        """Collect the names from the form's `boxes`. Only the record `start` says which units are ships."""
        names, used = [side.get("name", "") for side in boxes["sides"]], _sides_in_use(boxes)
        ships = (unit for unit in start["units"] if Reference(unit["platform"]).collection == "ships")
        bases = [airfield.get("name") for airfield in boxes["airfields"]]
        return cls(
            _distinct(names),
            _distinct([*(side.get("team") for side in boxes["sides"]), "Neutral"]),
            _distinct([*bases, *(ship.get("name") or labels(ship["platform"]) for ship in ships)]),
            [name if fold(name) in used else "" for name in names],
        )


def _distinct(names: Iterable[str | None]) -> list[str]:
    return list({fold(name): name for name in names if name}.values())


def _sides_in_use(boxes: Mapping[str, Any]) -> set[str]:
    return {fold(row["side"]) for grid in _ON_A_SIDE for row in boxes[grid] if "side" in row}


def follow_side_names(
    boxes: Mapping[str, Any], shown: Sequence[str], typed: Sequence[str]
) -> dict[str, Cells]:
    """Return a new force's grids, with the units and airfields of each renamed side moved to its new name.

    `shown` is the `sides_in_use` that the page came with, and `typed` the name now in each of those rows.
    A side that has only its name is dropped if it repeats another, or has lost all its units.
    The write path does the like for a stored force, whose old names it knows.
    """
    listed = {fold(side.get("name", "")) for side in boxes["sides"]}
    pairs = zip(map(fold, shown), map(clean_text, typed), strict=False)
    renamed = {old: new for old, new in pairs if old and new and old not in listed}

    def moved(row: dict[str, str]) -> dict[str, str]:
        new_name = renamed.get(fold(row.get("side", "")))
        return row | {"side": new_name} if new_name else row

    grids = {grid: [*map(moved, boxes[grid])] for grid in _ON_A_SIDE}
    unwanted = {fold(name) for name in shown if name} - _sides_in_use(grids)
    unwanted |= {fold(side.get("name", "")) for side in boxes["sides"] if side.keys() != {"name"}}
    sides: Cells = []
    for side in boxes["sides"]:
        if side not in sides and not (side.keys() == {"name"} and fold(side["name"]) in unwanted):
            sides.append(side)
    return grids | {"sides": sides}


def unlisted_side_errors(boxes: Mapping[str, Any], stored: Sequence[Record]) -> Iterator[Remark]:
    """Yield an error for each unit or airfield on a side that is neither in the form nor `stored`.

    Such a side is simply added, unless the force has teams: then a slip would make an ally everyone's enemy.
    """
    if not any("team" in side for side in boxes["sides"]):
        return
    names = [side["name"] for side in boxes["sides"] if "name" in side]
    known = {*map(fold, names), *(fold(side["name"]) for side in stored)}
    for grid in _ON_A_SIDE:
        for index, row in enumerate(boxes[grid]):
            if "side" in row and fold(row["side"]) not in known:
                advice = did_you_mean(row["side"], names) or " Add it under Sides, with its team."
                yield Remark(f"There is no side {quoted(row['side'])}.{advice}", path=(grid, index, "side"))
