import re
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"


def examples_in(page):
    return re.findall(r"```(?:csv|text)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_manuals_examples_import(starter, annex, tmp_path):
    examples = examples_in("importing.md")
    for name, text in zip(["cells.csv", "conversions.csv", "listings.txt"], examples, strict=True):
        (tmp_path / name).write_text(text, encoding="utf-8")
    done = annex("import", tmp_path)
    assert done.code == 0, done.err
    units = annex("show", "forces/night-action", "--json").json["units"]
    assert [(unit["side"], unit["count"], unit["aboard"]) for unit in units] == [
        ("Blue", 1, None),
        ("Blue", 1, "Piet Heyn"),
        ("Red", 3, None),
    ]


def test_the_examples_of_a_refit_and_a_scenario_import(starter, annex, tmp_path):
    for page in ("fits", "scenarios"):
        (tmp_path / f"{page}.txt").write_text(*examples_in(f"{page}.md"), encoding="utf-8")
    done = annex("import", tmp_path)
    assert done.code == 0, done.err
    assert annex("show", "Sabalan", "--year", "2000", "--json").json["name"] == "Alvand (rearmed)"
    force = annex("show", "forces/gulf-convoy", "--json").json
    assert [side["team"] for side in force["sides"]] == ["Blue", "Blue", None, "neutral"]
    assert force["units"][1]["platform"] == "ships/us-spruance-vls"
