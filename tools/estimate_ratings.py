"""Write the rules of thumb's estimates into the starter catalog's tables of systems.

    uv run python -m tools.estimate_ratings

The product works these out for any record that lacks them. The starter records hold them too, since
programs read those fields. A figure that is cited, or is not marked as an estimate, is never touched.
"""

import csv
import os
from collections.abc import Mapping
from pathlib import Path

import django

from rules import default_tables
from rules.display import number
from rules.harpoon.ratings.rating import RATINGS, rated
from rules.records import Record

SYSTEMS = Path(__file__).resolve().parent.parent / "fixtures" / "catalog" / "systems"
FACTS = {"air_range_nm", "surface_range_nm", "ceiling_m", "bursts_per_turn", "rate_of_fire"}
"""A rule fills these only where they are empty, since a remembered figure is better than its guess."""


def estimates_for(collection: str, record: Record) -> dict[str, float]:
    """What the rules give for the record's ratings that are empty or estimated. A range of 0 is a fact."""
    names = {one.field for one in RATINGS[collection]}
    stale = {name for name in names.intersection(record["estimated"]) - FACTS if record[name] != 0}
    bare = {**record, **dict.fromkeys(stale)}
    fresh = rated(default_tables(), collection, bare)
    return {name: fresh[name] for name in sorted(names) if bare[name] is None and fresh[name] is not None}


def rate_file(path: Path, records: Mapping[str, Record]) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        found = estimates_for(path.stem, records[row["name"]])
        marks = dict.fromkeys([*filter(None, row["estimated"].split("; ")), *found])
        row |= {name: number(value) or "0" for name, value in found.items()} | {"estimated": "; ".join(marks)}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({name: None for row in rows for name in row}), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from annexes.operations import starter

    shipped = starter.shipped(starter.files())
    for path in sorted(one for one in SYSTEMS.glob("*.csv") if one.stem in RATINGS):
        rate_file(path, {one["name"]: one for key, one in shipped.items() if key.startswith(f"{path.stem}/")})


if __name__ == "__main__":
    main()
