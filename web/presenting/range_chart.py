"""A chart of how far weapons and sensors reach.

Ranges run from under a mile to hundreds, so the scale is a square root: short ranges still show.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt

from annexes.schema.collections import collection_of
from rules.harpoon.ratings.rating import as_played
from rules.harpoon.weapon_summary import attack_fields
from rules.records import Record
from rules.references import Reference

_TICKS = (1, 2, 5, 10, 25, 50, 100, 150, 250, 500, 1000, 2500, 5000, 10_000, 20_000)
_TICKS_APART_PCT = 9
_SENSED = {
    "large_nm": ("sensor", "radar, large target"),
    "small_nm": ("sensor", "radar, small target"),
    "very_small_nm": ("sensor", "radar, very small target"),
    "active_range_nm": ("sensor", "sonar, active"),
    "passive_range_nm": ("sensor", "sonar, passive"),
}
_KINDS = ("air", "surface", "submarine", "sensor")


@dataclass(frozen=True)
class Reach:
    reference: str | None
    name: str
    kind: str
    """It sets the bar's color: what a weapon attacks, or `sensor`."""

    note: str
    near: float
    far: float
    basis: str = ""


@dataclass(frozen=True)
class Bar:
    reach: Reach
    start_pct: float
    width_pct: float


@dataclass(frozen=True)
class Chart:
    groups: list[tuple[str, list[Bar]]]
    ticks: list[tuple[int, float]]
    """Each in nautical miles, and as a percentage of the width."""


def chart(groups: Sequence[tuple[str, Sequence[Reach]]]) -> Chart | None:
    longest = max((reach.far for _, reaches in groups for reach in reaches), default=0)
    if not longest:
        return None
    end = next((tick for tick in _TICKS if tick >= longest), longest)

    def at(nm: float) -> float:
        return round(100 * sqrt(nm / end), 2)

    def bar(reach: Reach) -> Bar:
        return Bar(reach, at(reach.near), max(0.5, round(at(reach.far) - at(reach.near), 2)))

    ticks = [(0, 0.0)]
    for tick in _TICKS:
        if tick == end or (
            tick < end and ticks[-1][1] + _TICKS_APART_PCT <= at(tick) <= 100 - _TICKS_APART_PCT
        ):
            ticks.append((tick, at(tick)))
    return Chart([(title, [*map(bar, reaches)]) for title, reaches in groups if reaches], ticks)


def reaches(reference: str, found: dict[str, Record]) -> list[Reach]:
    """A platform's weapons and sensors, or a weapon's or sensor's own ranges."""
    collection = collection_of(reference)
    if not collection.is_platform:
        return list(_of(reference, found[reference]))
    carried = dict.fromkeys(collection.references(found[reference]))
    # Annex J's smaller targets are on the radar's own page.
    return in_order(
        reach
        for one in carried
        if not collection_of(one).is_platform
        for reach in _of(one, found[one])
        if "small" not in reach.note
    )


def in_order(found: Iterable[Reach]) -> list[Reach]:
    return sorted(found, key=lambda reach: (_KINDS.index(reach.kind), -reach.far))


def _of(reference: str, document: Record) -> Iterator[Reach]:
    document = as_played(document)
    attacks = attack_fields(Reference(reference).collection, document)
    fields = [(name, str(target), f"vs {target}") for target, name, _ in attacks]
    for name, kind, note in [*fields, *((name, *sensed) for name, sensed in _SENSED.items())]:
        if far := document.get(name):
            basis = "estimated" if name in document["estimated"] else ""
            yield Reach(
                reference, document["name"], kind, note, document.get("min_range_nm") or 0, far, basis
            )
