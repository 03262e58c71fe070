"""An upgrade refreshes only what the user has not touched."""

import pytest

import rules
from annexes.drafts import Draft
from annexes.models import Change, State
from annexes.operations import starter, startup
from annexes.store import documents
from annexes.writing import apply

pytestmark = pytest.mark.usefixtures("empty")

FIRST = """name,max_range_nm,speed_kts,estimated
Arrow,10,500,max_range_nm; speed_kts
Bolt,20,600,
Dart,30,700,
"""
SECOND = """name,max_range_nm,speed_kts,estimated
Arrow,11,550,max_range_nm; speed_kts
Bolt,21,650,
Dart,31,700,
Eagle,5,,
Falcon,6,,
"""


@pytest.fixture
def ship_version(tmp_path):
    def load(table):
        (tmp_path / "missiles.csv").write_text(table, encoding="utf-8")
        return starter.load_starter([tmp_path / "missiles.csv"], message="Starter catalog")

    return load


def missiles(*fields):
    found = documents.fetch_all(collections=["missiles"]).values()
    return {missile["name"]: tuple(missile[field] for field in fields) for missile in found}


def test_an_upgrade_adds_and_refreshes_but_keeps_edits_deletions_and_the_users_own(ship_version):
    ship_version(FIRST)
    apply(
        [
            Draft("missiles", {"key": "arrow", "max_range_nm": 15}),
            Draft("missiles", {"name": "Falcon", "max_range_nm": 60}),
        ]
    )
    apply(delete=["missiles/bolt"])
    ship_version(SECOND)
    assert missiles("max_range_nm", "speed_kts", "estimated") == {
        "Arrow": (15, 550, ["speed_kts"]),
        "Dart": (31, 700, []),
        "Eagle": (5, None, []),
        "Falcon": (60, None, []),
    }


def test_a_confirmed_estimate_is_the_users_own_figure(ship_version):
    ship_version(FIRST)
    apply([Draft("missiles", {"key": "arrow", "max_range_nm": 10})])
    ship_version(SECOND)
    assert missiles("max_range_nm", "speed_kts", "estimated")["Arrow"] == (10, 550, ["speed_kts"])


def test_an_edit_outlives_every_later_version(ship_version):
    ship_version(FIRST)
    apply([Draft("missiles", {"key": "dart", "max_range_nm": 35})])
    ship_version(SECOND)
    ship_version(SECOND.replace("Dart,31", "Dart,32"))
    assert missiles("max_range_nm")["Dart"] == (35,)


def test_the_same_version_loads_once(ship_version):
    ship_version(FIRST)
    assert ship_version(FIRST).change is None


def test_a_new_version_of_the_rules_recompiles_as_a_change(monkeypatch):
    derive = rules.derive
    monkeypatch.setattr(rules, "VERSION", rules.VERSION + 1)
    monkeypatch.setattr(
        rules,
        "derive",
        lambda name, *rest: (
            rules.Derivation({"new": 1, "basis": {}}) if name == "nations" else derive(name, *rest)
        ),
    )
    startup.bring_up_to_date(None, new=False)
    assert State.objects.get().rules_version == rules.VERSION
    assert set(Change.objects.latest("number").revisions.values_list("collection", "action")) == {
        ("nations", "recompiled")
    }
    assert not documents.fetch_all(collections=["ships"])
