import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from annexes.operations import releasing
from annexes.schema.collections import COLLECTIONS
from tests.web.visiting import Visitor, write

GUIDE = Path(__file__).parents[2] / "docs" / "exporting.md"


def rows(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


@pytest.fixture
def exported(annex, tmp_path):
    def export(*options):
        done = annex("export", tmp_path / "out.sqlite", *options)
        assert done.code == 0, done.err
        return tmp_path / "out.sqlite"

    return export


def test_the_starter_catalog_has_sound_keys_and_answers_the_guides_queries(starter, exported):
    path = exported()
    tables = {name for (name,) in rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert tables >= {name.replace("-", "_") for name in COLLECTIONS} | {"mounts", "loads", "sensors"}
    assert not {name for name in tables if re.search("user|token|revision|change|session", name)}
    assert rows(path, "PRAGMA foreign_key_check") == []
    queries = re.findall(r"```sql\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    assert [bool(rows(path, query)) for query in queries] == [True] * 3


def test_figures_are_typed_and_have_their_basis(fleet, exported):
    write("ships", key="us-spruance", crew=300, estimated=["crew"])
    path = exported()
    figures = "damage_points, typeof(speed_kts), size_class, has_esm, light_tons, damage_modifiers"
    assert rows(path, f"SELECT {figures} FROM ships WHERE key = 'us-spruance'") == [
        (144, "real", "medium", 1, None, '["aluminum-superstructure"]')
    ]
    bases = "SELECT figure, basis FROM basis WHERE record = 'ships/us-spruance'"
    assert dict(rows(path, bases))["crew"] == "estimated"
    rounds = "SELECT m.count * l.count FROM loads l JOIN mounts m ON m.id = l.mount"
    assert rows(path, f"{rounds} WHERE l.weapon = 'missiles/harpoon'") == [(8,)]
    assert {row[2] for row in rows(path, "PRAGMA foreign_key_list(ships)")} == {"nations", "ships"}


def test_a_rating_that_nobody_entered_is_there_as_an_estimate(fleet, exported):
    write("guns", name="Fjell", caliber_mm=127)
    path = exported()
    assert rows(path, "SELECT damage, rated_damage FROM guns WHERE key = 'fjell'") == [(None, 15)]
    assert rows(
        path, "SELECT basis FROM basis WHERE record = 'guns/fjell' AND figure = 'ratings.damage'"
    ) == [("estimated",)]


def test_one_force_comes_with_all_that_it_uses(fleet, exported):
    path = exported("--force", "gulf-of-sidra")
    assert rows(path, "SELECT key FROM ships") == [("ly-osa-ii",), ("us-spruance",)]
    assert rows(path, "PRAGMA foreign_key_check") == []


def test_each_release_has_its_download(fleet, tmp_path):
    releasing.create_release(name="1988.1", message="", author="")
    write("ships", key="us-spruance", crew=4321)
    response, path = Visitor().open("/releases/").follow("SQLite").response, tmp_path / "download"
    path.write_bytes(response.getvalue())
    assert "harpoon-annex-1988.1.sqlite" in response["Content-Disposition"]
    assert rows(path, "SELECT release, crew FROM about, ships WHERE key = 'us-spruance'") == [("1988.1", 296)]
