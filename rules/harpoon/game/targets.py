"""The kinds of target that a player picks among, since a table game does not know the real one."""

from typing import Literal

from rules.harpoon.attacks.air_targets import AirTarget
from rules.harpoon.attacks.options import as_air_target
from rules.harpoon.engagement import TARGETS, TypicalTarget, build_target
from rules.harpoon.units.placement import PlacedUnit
from rules.labels import label_for
from rules.tables import Tables

TargetKind = Literal[
    "ship",
    "slow-ship",
    "fast-ship",
    "large-ship",
    "submarine",
    "slow-submarine",
    "fast-submarine",
    "deep-submarine",
    "jet",
    "high-jet",
    "helicopter",
    "hovering-helicopter",
    "missile",
    "seaskimmer",
    "pop-up",
    "fast-missile",
]

_SHIP, _SUBMARINE, _JET, _HELICOPTER = (TARGETS[name] for name in ("Ship", "Submarine", "Jet", "Helicopter"))
KINDS: dict[TargetKind, TypicalTarget] = {
    "ship": _SHIP,
    "slow-ship": _SHIP._replace(description="Medium, at 10 kts or less", speed_kts=10),
    "fast-ship": _SHIP._replace(description="at 36 kts or more", speed_kts=36),
    "large-ship": _SHIP._replace(
        description="Large, at 20 kts", record=_SHIP.record | {"printed_damage_points": 1000}
    ),
    "submarine": _SUBMARINE,
    "slow-submarine": _SUBMARINE._replace(
        description="at Periscope depth and 5 kts", position="periscope", speed_kts=5
    ),
    "fast-submarine": _SUBMARINE._replace(description="at Shallow depth and 20 kts", speed_kts=20),
    "deep-submarine": _SUBMARINE._replace(description="Deep, at 10 kts", position="deep"),
    "jet": _JET,
    "high-jet": _JET._replace(description="at High altitude, D-ATA 2", position="high"),
    "helicopter": _HELICOPTER,
    "hovering-helicopter": _HELICOPTER._replace(description="at Very Low", position="very-low", speed_kts=0),
    "missile": TypicalTarget("Small and subsonic, at Low", "missiles", "low", 600, {"max_altitude": "low"}),
    "seaskimmer": TARGETS["Seaskimmer"],
    "pop-up": TARGETS["Pop-up"]._replace(description="a seaskimmer, as it climbs to arrive"),
    "fast-missile": TARGETS["Fast missile"],
}


def kind_label(kind: TargetKind) -> str:
    return "Pop-up missile" if kind == "pop-up" else label_for(kind)


def target_of(tables: Tables, kind: TargetKind, *, crossing: bool = False) -> PlacedUnit | AirTarget:
    """Return a target of this kind. `crossing` counts only for an air target."""
    target = tables.remember((target_of, kind), lambda: build_target(tables, kind_label(kind), KINDS[kind]))
    return as_air_target(target)._replace(crossing=crossing) if target.kind == "air" else target
