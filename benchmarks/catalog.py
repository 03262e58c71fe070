"""Grow the catalog of ANNEX_HOME to so many ships: `python -m benchmarks.catalog 5000`.

Each new ship is a refit of a starter ship, with its weapons and sensors and with figures of its own.
"""

import os
import random
import sys
from typing import Any

import django


def _random_refit(ship: dict[str, Any], number: int, dice: random.Random) -> dict[str, Any]:
    """Return a copy of the ship with a new key and name, and a random size and speed."""
    grown = dice.uniform(0.7, 1.3)
    figures = {
        name: round(value * grown)
        for name, value in ship.items()
        if value and name.endswith(("_tons", "crew"))
    }
    unprinted = {name: None for name in ship if name.startswith("printed_")}
    named = {"key": f"{ship['key']}-{number}", "name": f"{ship['name']} {number}", "aliases": [], "hulls": []}
    return ship | figures | unprinted | named | {"speed_kts": dice.randint(16, 36), "citations": {}}


def grow_catalog(total: int) -> None:
    """Load the starter catalog, and add refits of its ships until there are `total`."""
    from annexes.drafts import Draft, Scope
    from annexes.operations import startup
    from annexes.schema.collections import COLLECTIONS
    from annexes.store import documents
    from annexes.writing import apply

    startup.prepare()
    ships = [
        COLLECTIONS["ships"].record_of(document)
        for document in documents.fetch_all(collections=["ships"]).values()
    ]
    dice = random.Random(1988)
    refits = [_random_refit(dice.choice(ships), number, dice) for number in range(len(ships), total)]
    apply([Draft("ships", ship, Scope.WHOLE) for ship in refits], message="Refits")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    grow_catalog(int(sys.argv[1]))
