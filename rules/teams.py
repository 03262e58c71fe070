"""Which of a force's sides are allies, which are enemies, and which are neutral."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import count

from rules.names import fold
from rules.records.parts import SideEntry

NEUTRAL = "neutral"


@dataclass(frozen=True)
class Team:
    """Sides that are allies. A neutral side is a team by itself, so neutrals learn nothing of each other."""

    name: str
    side_names: tuple[str, ...]
    index: int | None
    """Its place among the teams that fight, from 0. None if it is neutral."""

    @property
    def is_neutral(self) -> bool:
        return self.index is None

    def is_enemy_of(self, other: "Team") -> bool:
        """Return True if they are two teams, and neither is neutral."""
        return self != other and not (self.is_neutral or other.is_neutral)


def teams_by_side(sides: Sequence[SideEntry]) -> dict[str, Team]:
    """Return each side's team, by the side's name.

    A side with no team is in the team of its own name, so a side with `Team: Iran` is an ally of the side
    called Iran, and a side called Neutral is neutral. Two sides with no team are never allies.
    """
    namesakes = Counter(_team_key(side) for side in sides if not side.get("team"))
    groups: dict[Hashable, list[SideEntry]] = {}
    for position, side in enumerate(sides):
        key = _team_key(side)
        is_alone = key == NEUTRAL or (not side.get("team") and namesakes[key] > 1)
        groups.setdefault(position if is_alone else key, []).append(side)
    indexes = count()
    teams: dict[str, Team] = {}
    for first, *allies in groups.values():
        names = tuple(side["name"] for side in (first, *allies))
        if _team_key(first) == NEUTRAL:
            team = Team(NEUTRAL.title(), names, None)
        else:
            team = Team(first.get("team") or first["name"], names, next(indexes))
        teams |= dict.fromkeys(names, team)
    return teams


def _team_key(side: SideEntry) -> str:
    """Return the form in which a side's team is compared. A name that is all punctuation stays as it is."""
    name = side.get("team") or side["name"]
    return fold(name) or name
