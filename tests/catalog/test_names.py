"""What found a record in an earlier catalog still finds it."""

import csv
import json
from pathlib import Path

from annexes.operations import starter as catalog
from annexes.problems import AnnexError
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS

MERGED = json.loads((catalog.FIXTURES / "merged.json").read_bytes())


def found(name, among):
    try:
        return Reader().find(name, among)
    except AnnexError as error:
        return str(error)


def test_each_name_and_key_of_0_1_0_picks_the_same_record(starter):
    with (Path(__file__).parent / "names-of-0.1.0.csv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    asked = {
        (name, tuple(COLLECTIONS) if where == "anywhere" else (record.split("/")[0],)): record
        for record, name, where in rows
    }
    asked |= {(record, tuple(COLLECTIONS)): record for record, *_ in rows}
    wrong = {
        name: now
        for (name, among), was in asked.items()
        if (now := found(name, among)) != MERGED.get(was, was)
    }
    assert wrong == {}


def test_a_twins_key_redirects(starter, client):
    assert client.get("/api/v1/guns/mk75-76mm-62/")["Location"].endswith("/guns/oto-melara-76mm-62/")
