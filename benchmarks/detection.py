"""Pairs a second whose detections are worked out, among ANNEX_HOME's ships and aircraft.

python -m benchmarks.detection
"""

import os
import random
import time

import django

from rules.collections import PLATFORMS
from rules.harpoon.detection import Situation, detections
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.placement import place, ready_position

UNITS = 60


def main() -> None:
    """Print how many observer-target pairs a second are run through detection, among sampled platforms."""
    from annexes.reading import Reader

    reader = Reader()
    references = random.Random(1988).sample(sorted(reader.revision_numbers(PLATFORMS)), UNITS)
    documents, tables = reader.fetch(references), reader.tables()
    catalog = UnitCatalog(reader.fetch_related(documents) | documents, tables)
    start = time.perf_counter()
    units = [place(platform, ready_position(platform)) for platform in map(catalog.platform, references)]
    for observer in units:
        for target in units:
            detections(tables, observer, target, Situation())
    print(UNITS**2 / (time.perf_counter() - start))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    main()
