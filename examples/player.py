"""Play one side of a game on a plot, with nothing but the API.

    python player.py http://127.0.0.1:8000/api/v1/games/KEY/ SEAT_TOKEN [TURNS]

Every unit defends itself, and each weapon that can fire at a ship whose position is known fires two rounds.
It reads numbers and codes, and never a sentence.
"""

import json
import sys
import time
from dataclasses import dataclass
from typing import Any
from urllib.request import Request, urlopen

Document = dict[str, Any]


@dataclass
class Seat:
    game: str
    token: str

    def ask(self, path: str = "", action: Document | None = None) -> Any:
        """Read from the game, or with an action post that, and return the answer."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        body = json.dumps(action).encode() if action else None
        with urlopen(Request(self.game + path, body, headers), timeout=60) as response:
            return json.load(response)

    def act(self, action: str, **members: object) -> Any:
        return self.ask("actions/", {"action": action, **members})

    def await_turn(self) -> Any:
        """Return the view as soon as this side has something to decide."""
        while (view := self.ask())["plot"]["phase"] == "waiting":
            time.sleep(0.2)
        return view


def give_orders(seat: Seat, view: Document) -> None:
    """Turn on each unit's automatic defense, and fire each idle weapon at the first ship that it reaches."""
    own = [unit for unit in view["units"] if unit["side"] == view["side"] and not unit["sunk"]]
    if idle := [unit["id"] for unit in own if unit["plot"]["defense"] == "off"]:
        seat.act("order", unit=idle[0], group=idle[1:], defense="missiles")
    busy = {(unit["id"], order["weapon"]) for unit in own for order in unit["plot"]["fire"]}
    for contact in view["contacts"]:
        if contact["kind"] != "ship" or contact["east_nm"] is None or contact["stance"] == "neutral":
            continue
        for shot in seat.ask(f"shots/?target={contact['track']}")["results"]:
            if shot["can_fire"] and (shot["unit"], shot["weapon"]) not in busy:
                busy.add((shot["unit"], shot["weapon"]))
                rounds = min(2, shot["can_fire"])
                seat.act(
                    "fire", unit=shot["unit"], weapon=shot["weapon"], target=contact["track"], rounds=rounds
                )


def play(seat: Seat, turns: int) -> None:
    """Play so many times that the game waits for this side, or until it is over, and print the side's log."""
    for _ in range(turns):
        view = seat.await_turn()
        if view["plot"]["phase"] == "over":
            break
        give_orders(seat, view)
        if view["plot"]["has_referee"]:
            seat.act("done")
        elif (asked := view["plot"]["asked_to_end"]) and view["side"] not in asked:
            seat.act("end")
        else:
            seat.act("advance", turn="intermediate")
    for entry in seat.ask()["log"]:
        print(entry["time"], entry["unit"] or "", *entry["lines"])


if __name__ == "__main__":
    play(Seat(sys.argv[1], sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 1000)
