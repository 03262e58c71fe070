"""The dice of one action: those that the player typed, and then the game's own."""

import hashlib
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass

from rules.harpoon.game.errors import DieNeeded, IllegalAction


@dataclass(frozen=True)
class Die:
    """One roll of `count` dice, whose total counts."""

    sides: int
    count: int = 1
    choices: Sequence[str] = ()
    """What each face stands for, where the roll picks one of several things."""

    @property
    def name(self) -> str:
        return f"{self.count if self.count > 1 else ''}D{self.sides}"


D6, TWO_D6, D10, D100 = Die(6), Die(6, 2), Die(10), Die(100)


class Dice:
    """Hands out rolls. A roll of the game's depends only on the seed and on what it is for.

    So an undo does not roll again, and one unit's rolls never shift another's.
    """

    def __init__(self, seed: str, typed: Sequence[int | None] = (), *, ask: bool = False) -> None:
        self._seed, self._typed, self._ask = seed, deque(enumerate(typed)), ask
        self._made = Counter[str]()

    @property
    def unused(self) -> list[int]:
        return [roll for _, roll in self._typed if roll is not None]

    def roll(self, die: Die, purpose: str, occasion: str, so_far: Sequence[str] = ()) -> tuple[int, bool]:
        """Return a roll, and whether it was typed. `occasion` is all that the game's own depends on.

        Raise `IllegalAction` for a typed roll that the die cannot give. With `ask`, raise `DieNeeded` once
        the typed ones run out, with the sentences `so_far`.
        """
        key = f"{self._seed}|{occasion}"
        self._made[key] += 1
        lowest, highest = die.count, die.count * die.sides
        if self._ask and not self._typed:
            raise DieNeeded(
                {
                    "die": die.name,
                    "lowest": lowest,
                    "highest": highest,
                    "purpose": purpose,
                    "choices": list(die.choices),
                    "so_far": list(so_far),
                }
            )
        place, typed = self._typed.popleft() if self._typed else (0, None)
        if typed is None:
            faces = (f"{key}|{self._made[key]}|{index}" for index in range(die.count))
            return sum(_face(text, die.sides) for text in faces), False
        # Real ten-sided dice show 0 for 10, and 00 for 100.
        if typed == 0 and die in (D10, D100):
            return highest, True
        if not lowest <= typed <= highest:
            message = f"Roll {place + 1} is {die.name} for {purpose}, so it must be {lowest} to {highest}"
            raise IllegalAction(f"{message}, not {typed}.", "rolls", place)
        return typed, True


def _face(text: str, sides: int) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()) % sides + 1
