"""An article's fits come in as dated followers. The articles are invented."""

import pytest

from annexes.importing.articles.refits import year_of_fit
from annexes.problems import Kind
from tests.annexes.importing.articles.test_ships import infobox, run
from tests.annexes.maintaining import add, document, edit

ARMAMENT = """
*As built:
*1 × Mk45 127mm/54 gun
*1987 refit:
*1 × Mk45 127mm/54 gun
*1 × Phalanx CIWS
*Later:
*2 × Phalanx CIWS"""
ARTICLE = infobox(armament=ARMAMENT, complement="120", **{"in service": "1966"})
SECTIONS = (
    infobox(armament="1 × Mk45 127mm/54 gun", complement="120", **{"in service": "1966"})
    + "{{Infobox ship characteristics\n|Header caption=(after 1987 refit)"
    + "\n|Ship complement=150\n|Ship armament=2 × Phalanx CIWS}}"
)


def guns(reference):
    return [(mount["count"], mount["name"]) for mount in document(reference)["mounts"]]


def test_each_fit_becomes_a_follower_with_its_year(fleet):
    outcome = run(ARTICLE, all_fits=True)
    first, refit, later = outcome.references
    names = [(document(ship)["name"], document(ship)["fit_year"]) for ship in outcome.references]
    assert names == [("Trial", 1966), ("Trial (1987 refit)", 1987), ("Trial (Later)", None)]
    assert guns(first) == [(1, "Mk45 127mm/54")]
    assert [name for _, name in guns(refit)] == ["Mk45 127mm/54", "Mk15 Phalanx"]
    assert guns(later) == [(2, "Mk15 Phalanx")]
    warned = [note.place.record for note in outcome.notices if "no year" in note.text]
    assert (warned, Kind.FITS in [note.kind for note in outcome.notices]) == (["Later"], False)
    edit(first, crew=125)
    assert [document(ship)["crew"] for ship in outcome.references] == [125] * 3


def test_a_section_gives_a_fit_its_own_figures(fleet):
    first, refit = run(SECTIONS, all_fits=True).references
    edit(first, crew=125, speed_kts=28)
    assert [document(refit)[name] for name in ("fit_year", "crew", "speed_kts")] == [1987, 150, 28]
    assert "mounts" in document(refit)["estimated"]


def test_a_second_import_changes_nothing(fleet):
    run(ARTICLE, all_fits=True)
    assert run(ARTICLE, all_fits=True).change is None


def test_a_known_ship_with_other_weapons_is_not_dated_as_built(fleet):
    known = add("ships", "Trial", nation="no", type="FF", mounts=["A(R)1 Mk15 Phalanx"], crew=99)
    outcome = run(ARTICLE, all_fits=True)
    assert (document(known)["fit_year"], guns(known)) == (None, [(1, "Mk15 Phalanx")])
    assert [document(outcome.references[1])[name] for name in ("variant_of", "crew")] == ["no-trial", 99]


def test_the_fits_follow_the_articles_ship_and_not_a_namesake(fleet):
    add("ships", "Trial", nation="no", type="SS")
    first, refit = run(SECTIONS, all_fits=True, settings={"crew": "130"}).references
    assert (document(refit)["variant_of"], document(refit)["crew"]) == (first.key, 130)
    assert first.key != "no-trial"


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("1982–1992", 1982),
        ("Post-1985", 1985),
        ("As completed", 1966),
        ("Until 1985", None),
        ("pre-1990 refit", None),
        ("1980s refit", None),
        ("Batch 2", None),
    ],
)
def test_a_fits_name_gives_its_first_year(name, year):
    assert year_of_fit(name, {"in_service_year": 1966}) == year
