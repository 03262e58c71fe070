"""Every case of `tests/vectors.json`, through the API and through the command."""

import json
from pathlib import Path

import pytest

import rules

VECTORS = json.loads((Path(__file__).parents[1] / "vectors.json").read_bytes())


def as_text(value):
    if isinstance(value, list):
        return ",".join(map(as_text, value))
    return json.dumps(value) if isinstance(value, bool) else str(value)


@pytest.mark.parametrize("calculator", sorted({case["calc"] for case in VECTORS}))
def test_vectors(empty, client, annex, calculator):
    for case in (case for case in VECTORS if case["calc"] == calculator):
        arguments = {name: as_text(value) for name, value in case["args"].items()}
        served = client.get(f"/api/v1/calc/{calculator}/", arguments).json()
        printed = annex("calc", calculator, *(f"{name}={text}" for name, text in arguments.items()), "--json")
        assert {name: served["result"][name] for name in case["expect"]} == case["expect"]
        assert printed.json == served
        assert served["working"]
        assert all(set(step) == {"text", "value", "rule", "basis"} for step in served["working"])


def test_the_list_of_calculators_gives_each_ones_arguments(api):
    listed = {calculator["name"]: calculator for calculator in api.read("calc/")["results"]}
    assert listed.keys() == rules.CALCULATORS.keys()
    tonnage = listed["damage-points"]["arguments"][0]
    assert (tonnage["name"], tonnage["unit"], tonnage["required"]) == ("displacement_tons", "long tons", True)


def test_a_calculator_uses_this_databases_house_rules(editor):
    # 3,011 tons give 109.4 points.
    editor.patch("conversions/harpoon-3/", {"rounding": "up"})
    answer = editor.read("calc/damage-points/?displacement_tons=3011")
    assert answer["result"]["damage_points"] == 110
    assert "house-rule" in {step["basis"] for step in answer["working"]}


def test_the_extended_example_from_the_starter_catalog(starter, client, annex):
    served = client.get("/api/v1/calc/matchup/", {"first": "Spruance", "second": "Osa II"}).json()
    first, second = served["result"]["first"], served["result"]["second"]
    harpoon = next(weapon for weapon in first["weapons"] if weapon["name"] == "Harpoon")
    assert (first["contact_nm"], harpoon["damage"], second["damage_points"]) == (22, 46, 10)
    assert annex("calc", "matchup", "first=Spruance", "second=Osa II", "--json").json == served
