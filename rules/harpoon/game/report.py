"""The working of one log entry: its dice, its steps and its sentences."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from rules.basis import MARKS, MISSING, PRINTED, STAND_IN, weakest
from rules.figures import Figure
from rules.harpoon.game.dice import Dice, Die
from rules.harpoon.game.events import Column, GameRoll, GameStep, LogEntry
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.state import GameState, UnitState
from rules.stand_ins import shipped_stand_ins
from rules.working import Note, Working

T = TypeVar("T")


class Report(Working):
    """A `Working` that also rolls dice, and collects the sentences of a log entry about one unit, or none."""

    def __init__(
        self,
        scenario: Scenario,
        dice: Dice,
        state: GameState,
        column: Column,
        side: str | None,
        unit: str | None,
    ) -> None:
        super().__init__(scenario.tables)
        self.scenario, self.is_secret = scenario, False
        self.dice, self.state, self.column, self.side, self.unit = dice, state, column, side, unit
        self.time = state.time
        self.lines: list[str] = []
        self.rolls: list[GameRoll] = []
        self._notes_said = 0

    def roll(self, die: Die, rule: str, purpose: str) -> int:
        """Return a typed roll or the game's own, and note it as a step."""
        assert self.unit
        unit: UnitState = self.state.ships.get(self.unit) or self.state.aircraft[self.unit]
        name = self.scenario.dice_name(self.unit) if self.state.plot else self.unit
        occasion = f"{self.state.turn}|{unit.phases}|{purpose} ({name})"
        return self.note_roll(
            die, rule, purpose, *self.dice.roll(die, f"{purpose} ({self.unit})", occasion, self.lines)
        )

    def note_roll(self, die: Die, rule: str, purpose: str, roll: int, typed: bool) -> int:
        """Note a roll that has been made, and return it."""
        self.rolls.append({"die": die.name, "purpose": purpose, "roll": roll, "typed": typed})
        return self.step(rule, roll, "{} for {}{}", die.name, purpose, ", as typed" if typed else "")

    def pick(self, options: Sequence[T], name: Callable[[T], str], rule: str, purpose: str) -> T:
        """Return one of the options at random. A single one needs no die."""
        if len(options) == 1:
            return options[0]
        return options[self.roll(Die(len(options), choices=[*map(name, options)]), rule, purpose) - 1]

    def use(self, figure: Figure[T], rule: str, text: str) -> T | None:
        """Return a record's figure, and note it as a step with its basis."""
        return self.step(rule, figure.value, "{} of {}", text, figure.owner, basis=figure.basis)

    def ruling(self, rule: str, value: T, text: str, *figures: object) -> T:
        """Note a step that is ours, since our copy of the rules does not say."""
        return self.step(rule, value, text, *figures, basis=STAND_IN)

    def cite(self, table: str, row: str, *columns: str) -> None:
        """Note the text of a rule that the sheet applies. Say so if a user has entered another."""
        source = self.tables.table(table)
        ours = {**source.shipped_rows[row], **shipped_stand_ins()[table]["rows"].get(row, {})}
        entered = source.rows.get(row, {})
        for column in filter(ours.get, columns):
            is_ours = entered.get(column) == ours[column]
            basis = source.basis_of(row, column) if is_ours else STAND_IN
            self.step(ours["section"], ours[column], "{}", ours["meaning"], basis=basis)
            if not is_ours and entered.get(column):
                self.lines.append(
                    f"The sheet follows its own rule for {ours['meaning']}, and not your table's:"
                    f" “{entered[column]}” The referee can correct the result."
                )

    def say(self, sentence: str) -> None:
        """Add a sentence, marked with the weakest basis of the steps since the last one."""
        bases = (note.basis for note in self.notes[self._notes_said :] if note.basis != MISSING)
        self.lines.append(sentence + MARKS.get(weakest(PRINTED, *bases), ""))
        self._notes_said = len(self.notes)

    def entry(self) -> LogEntry:
        entry: LogEntry = {
            "time": self.time,
            "side": self.side,
            "unit": self.unit,
            "column": self.column,
            "lines": _without_repeats(self.lines) if self.state.plot else self.lines,
            "dice": self.rolls,
            "working": as_steps(self.notes),
        }
        if self.is_secret:
            entry["secret"] = True
        return entry


def _without_repeats(lines: Sequence[str]) -> list[str]:
    """Return the lines with each run of like ones as a single line that says how many."""
    runs = ((line, len(list(run))) for line, run in groupby(lines))
    return [line if count == 1 else f"{count} times: {line}" for line, count in runs]


def as_steps(notes: Sequence[Note]) -> list[GameStep]:
    steps = (note.as_step() for note in notes)
    return [
        {"text": step.text, "value": step.value, "rule": step.rule, "basis": step.basis} for step in steps
    ]
