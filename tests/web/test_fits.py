"""A class's timeline, how a fit differs from its parent, and Add a refit."""

import pytest

from tests.annexes.importing.articles.test_refits import ARTICLE
from tests.web.visiting import document, write

REFIT = "ships/us-spruance-1987"


@pytest.fixture
def refit(editor):
    form = editor.open("/ships/us-spruance/").follow("Add a refit")
    mounts = [line for line in form.typed("mounts").splitlines() if "Mk16" not in line]
    return form.press(
        "Save", fit_year="1987", crew="340", mounts="\n".join([*mounts, "(61)1 Mk41 w/61 Tomahawk"])
    )


def test_a_refit_follows_its_class_in_all_but_what_was_changed(refit):
    assert refit.texts("h1") == ["Spruance (1987)"]
    write("ships", key="us-spruance", crew=300, speed_kts=32)
    assert [document(REFIT)[name] for name in ("follows", "crew", "speed_kts")] == [True, 340, 32]
    assert document(REFIT)["estimated"] == ["in_service_year", "number_in_class", "standard_tons"]


def test_a_fits_page_shows_how_it_differs(refit):
    assert refit.texts("#parent tbody tr") == [
        "Crew 296 340",
        "Weapons F(8)1 Mk16 w/24 ASROC E (61)1 Mk41 w/61 Tomahawk D",
    ]


def test_each_fits_page_has_the_timeline(refit, visitor):
    write("ships", key="us-spruance-1987", hulls=[{"name": "Fife", "number": "DD-991", "from_year": 1988}])
    page = visitor.open("/ships/us-spruance/")
    assert page.texts(".timeline li") == [
        "From 1975 * Spruance",
        "From 1987 Spruance (1987) Fife DD-991, from 1988",
    ]
    assert page.follow("Spruance (1987)").texts(".timeline [aria-current] span") == ["Spruance (1987)"]
    assert not visitor.open("/ships/ly-osa-ii/").texts(".timeline li")


def test_a_refit_needs_a_year_and_loses_nothing_without(editor):
    page = editor.open("/ships/us-spruance/refit/").press("Save", crew="340")
    assert (page.status, page.typed("crew"), document("ships/us-spruance")["crew"]) == (400, "340", 296)
    assert "needs the year" in page.error("fit_year")
    assert "Give it another name, or a fit year" in page.error("name")
    editor.open("/guns/mk15-phalanx/refit/", 404)


def test_a_second_refit_of_one_year_does_not_overwrite_the_first(refit, editor):
    page = editor.open("/ships/us-spruance/refit/").press("Save", fit_year="1987", crew="999")
    assert (page.status, document(REFIT)["crew"]) == (400, 340)


def test_a_correction_names_the_followers_that_it_reaches(refit, editor):
    page = editor.open("/ships/us-spruance/edit/").press("Save", speed_kts="32", crew="300")
    assert "also reaches its followers: Spruance (1987)" in page.soup.get_text()
    assert "Spruance (1987) keeps its own Crew" in page.soup.get_text()


def test_every_fit_of_a_pasted_article_can_be_imported(editor):
    review = editor.open("/add/").press("Read", text=ARTICLE).press("Import every fit")
    review.press("Confirm the import")
    assert document("ships/no-trial-1987-refit")["fit_year"] == 1987


def test_a_year_in_the_address_opens_that_fit(refit, visitor):
    assert visitor.open("/ships/us-spruance/?year=1990").texts("h1") == ["Spruance (1987)"]
    early = visitor.open("/ships/us-spruance-1987/?year=1970")
    assert (early.texts("h1"), "not in service in 1970" in early.text) == (["Spruance"], True)


def test_a_refit_takes_a_correction_that_was_made_while_its_form_was_open(editor):
    form = editor.open("/ships/us-spruance/refit/")
    write("ships", key="us-spruance", crew=333)
    form.press("Save", fit_year="1987")
    assert document(REFIT)["crew"] == 333


@pytest.mark.parametrize(("typed", "is_estimate"), [({}, True), ({"confirm": "mounts"}, False)])
def test_a_refit_that_drops_a_line_leaves_the_rest_estimates(editor, typed, is_estimate):
    write("ships", key="us-spruance", estimated=["mounts"])
    form = editor.open("/ships/us-spruance/refit/")
    form.press("Save", fit_year="1987", mounts=form.typed("mounts").partition("\n")[2], **typed)
    assert ("mounts" in document(REFIT)["estimated"]) == is_estimate
