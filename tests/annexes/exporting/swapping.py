"""A small starter catalog that several clubs share, and what the tests of their swaps need."""

import re

import pytest

from annexes import importing
from tests.annexes.maintaining import (
    document,
    edit,
)

KIDD, PERRY, RATIO = "ships/us-kidd", "ships/us-perry", "tables/damage-ratio"
STARTER = {
    "radars.csv": "Name\nSPS-48\nSPS-49\nSPS-55\n",
    "guns.csv": "Name,Caliber\nMk45,127\nMk15,20\n",
    "ships.csv": "Name,Nation,Type,Standard displacement,Speed,Crew,Weapons,Sensors,Estimated\n"
    "Kidd,us,DDG,6950,33,339,F/A(1)2 Mk45,SPS-48,crew\nPerry,us,FFG,2750,29,206,A(1)1 Mk15,SPS-49,\n",
}
every_format = pytest.mark.parametrize("name", ["all.xlsx", "all", "all.json", "all.txt"])


def figures(reference, *names):
    return tuple(document(reference)[name] for name in names)


def house_rule(hits):
    rows = document(RATIO)["rows"]
    edit(RATIO, rows=[rows[0] | {"roll_6": hits}, *rows[1:]])


def without_digests(files):
    """Return CSV files as 0.1.0 and 0.2.0 wrote them."""
    return [
        importing.Upload(file.name, re.sub(rb" #\w{10}( @\w{10})?( \w+:\d+)*", b"", file.content))
        for file in files
    ]
