"""The two pages on the rules are complete, and their examples work."""

import re
from pathlib import Path

import pytest

import rules
from rules.tables import shipped_records
from tests.rules.records import result

DOCS = Path(__file__).parents[2] / "docs"
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")
ANNEX_Q = (DOCS / "annex-q.md").read_text(encoding="utf-8")


def test_every_calculator_and_table_is_on_the_rules_page():
    names = [calculator.name for calculator in rules.CALCULATORS.values() if calculator.system == "harpoon-3"]
    names += [key for key, table in shipped_records()["tables"].items() if table["system"] == "harpoon-3"]
    assert names
    assert [name for name in names if not re.search(f"`(annex calc )?{name}[` ]", RULES)] == []


@pytest.mark.parametrize(
    ("medium", "observer", "target", "copy"),
    [
        ("radar", "low", "small-ship", 40),
        ("radar", "periscope", "very-high", 263),
        ("visual", "very-high", "very-high", 525),
        ("visual", "periscope", "periscope", 1),
    ],
)
def test_the_page_states_where_the_horizon_differs_from_our_copy(medium, observer, target, copy):
    assert (
        f"| {copy} | {result('horizon', medium=medium, observer=observer, target=target)['range_nm']} |"
        in RULES
    )


def test_the_examples_of_house_rules_import(empty, annex, tmp_path):
    scheme, printed, cells, checked = re.findall(r"```(?:json|csv)\n(.*?)```", ANNEX_Q, re.DOTALL)
    for name, text, options in [
        ("annex-q.json", scheme, []),
        ("printed.csv", printed, ["--annex", "ships"]),
        ("cells.csv", cells, []),
        ("checked.csv", checked, ["--annex", "tables"]),
    ]:
        (tmp_path / name).write_text(text, encoding="utf-8")
        run = annex("import", tmp_path / name, *options)
        assert run.code == 0, run.err
    spruance = annex("show", "Spruance", "--json").json["derived"]
    assert (spruance["turn_deg"], spruance["basis"]["turn_deg"]) == (40, "house-rule")
    assert (
        "Turn of a ship of 144 points: 40  [4.1, house-rule]"
        in annex("calc", "maneuver", "damage_points=144").out
    )
    for calculation in (
        "damage-points displacement_tons=5830",
        "damage-ratio damage=32 remaining_before=144 roll=6",
    ):
        working = annex("calc", *calculation.split(), "--json").json["working"]
        assert {step["basis"] for step in working} == {"rulebook"}
