"""One phase of a turn under way: what is on the plot, its dice, and the hits that wait for its end."""

from collections.abc import Iterator

from rules.harpoon.game.blows import Blow
from rules.harpoon.game.dice import Die
from rules.harpoon.game.events import Column
from rules.harpoon.game.move import LiveUnit, Move, live_unit
from rules.harpoon.game.plot.bodies import Body, bodies_of, picture_of, projectile_body, unit_bodies
from rules.harpoon.game.plot.state import Contact, Picture, Projectile
from rules.harpoon.game.report import Report
from rules.teams import Team


class Phase:
    def __init__(self, move: Move, name: str) -> None:
        self.move, self.name = move, name
        self.scenario, self.state, self.plot = move.scenario, move.state, move.state.on_plot
        self.bodies = bodies_of(move.scenario, move.state)
        self.blows: dict[str, list[Blow]] = {}
        """What has hit each ship."""
        self.misses: set[tuple[str, str]] = set()
        """Each ship that was fired at and not hit, with the kind of weapon."""
        self.kills: dict[str, str] = {}
        """What has hit each aircraft and missile."""
        self.launched: dict[str, Projectile] = {}
        self._reports: dict[tuple[Column, str | None, bool], Report] = {}

    @property
    def is_reaction(self) -> bool:
        return self.name == "reaction"

    def unit(self, unit_id: str) -> LiveUnit:
        return live_unit(self.scenario, self.state, unit_id)

    def units(self) -> Iterator[tuple[Body, LiveUnit]]:
        """Yield each ship and aircraft that was in play as the phase began."""
        return ((body, body.unit) for body in list(self.bodies.values()) if body.unit)

    def look_again(self) -> None:
        """Take each unit's body anew, after they have moved."""
        self.bodies |= {body.id: body for body in unit_bodies(self.scenario, self.state)}

    def refresh(self, projectile: Projectile) -> None:
        """Take a projectile's body anew after it has moved, if it had one and is still on the plot."""
        if projectile.id in self.bodies and (body := projectile_body(self.scenario, projectile)):
            self.bodies[projectile.id] = body

    def picture(self, team: Team) -> Picture:
        return picture_of(self.state, team)

    def contact(self, team: Team, true_id: str) -> Contact | None:
        return self.picture(team).contacts.get(true_id)

    def roll(self, die: Die, purpose: str, kind: str, *ids: str, report: Report | None = None) -> int:
        """Return a roll that depends on its kind, the phase and these ids, and note it in any `report`."""
        occasion = "|".join([str(self.state.turn), self.name, kind, *map(self.scenario.dice_name, ids)])
        roll, is_typed = self.move.dice.roll(die, purpose, occasion)
        return report.note_roll(die, "6.1", purpose, roll, is_typed) if report else roll

    def report(
        self, column: Column, unit_id: str | None, side: str | None = None, *, is_secret: bool = False
    ) -> Report:
        """Return the phase's one log entry of this kind for a unit, or for a side's team."""
        key = column, unit_id or side, is_secret
        if key not in self._reports:
            self._reports[key] = self.move.report(column, unit_id, side, is_secret=is_secret)
        return self._reports[key]

    def tell(self, team: Team, column: Column, sentence: str, *, is_news: bool = True) -> None:
        """Write in a team's log. News stops the clock for that team."""
        self.report(column, None, team.side_names[0]).say(sentence)
        self.picture(team).has_news |= is_news

    def news_of(self, unit: LiveUnit, column: Column) -> Report:
        """Return the log entry about a unit, and stop the clock for its team."""
        self.picture(unit.side.team).has_news = True
        return self.report(column, unit.id)

    def truth(self, unit_id: str) -> Report:
        """Return the log entry about a unit's fire that only the referee reads."""
        return self.report("firing", unit_id, is_secret=True)
