"""A line's `//=D1` when the lines before it change."""

import pytest

from annexes.drafts import Draft
from annexes.writing import apply
from tests.web.visiting import document, write

SHIP = "ships/us-spruance"
GUN, SPARROW = "F(1)1 Mk45 127mm/54 //1 SPG-60", "A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91"
TWIN = GUN.replace("SPG-60", "Mk91")


def phalanx(number):
    return f"A(R)1 Mk15 Phalanx //=D{number}"


def shares(reference=SHIP):
    return document(reference)["mounts"][-1]["shared_directors"]


@pytest.mark.parametrize(
    ("before", "typed", "expected"),
    [
        ([GUN, SPARROW, phalanx(2)], [SPARROW, phalanx(2)], ["D1"]),
        ([GUN, SPARROW, phalanx(2)], [SPARROW, phalanx(1)], ["D1"]),
        ([GUN, SPARROW, phalanx(1)], [SPARROW, phalanx(1)], []),
        ([GUN, SPARROW, phalanx(1)], [SPARROW, GUN, phalanx(1)], ["D2"]),
        ([GUN, phalanx(1)], [SPARROW, GUN, phalanx(1)], ["D2"]),
        ([GUN, phalanx(1)], [SPARROW, phalanx(1)], ["D1"]),
        ([GUN, TWIN, phalanx(1)], [TWIN, phalanx(1)], []),
    ],
)
def test_on_the_site_an_untouched_share_keeps_its_director(editor, before, typed, expected):
    write("ships", key="us-spruance", mounts=before)
    page = editor.open(f"/{SHIP}/edit/").press("Save", mounts="\n".join(typed))
    assert shares() == expected
    assert ("loses the director" in page.soup.get_text()) == (not expected)
    assert ("=D" in document(SHIP)["mounts"][-1]["line"]) == bool(expected)


@pytest.mark.parametrize(("page", "saved"), [("refit", f"{SHIP}-1987"), ("copy", f"{SHIP}-copy")])
def test_so_does_one_in_a_refit_or_a_copy(editor, page, saved):
    write("ships", key="us-spruance", mounts=[GUN, SPARROW, phalanx(2)])
    editor.open(f"/{SHIP}/{page}/").press("Save", fit_year="1987", mounts=f"{SPARROW}\n{phalanx(2)}")
    assert shares(saved) == ["D1"]


def test_elsewhere_the_number_counts_and_a_notice_says_what_it_now_means(fleet):
    write("ships", key="us-spruance", mounts=[GUN, SPARROW, phalanx(1)])
    outcome = apply([Draft("ships", {"key": "us-spruance", "mounts": [SPARROW, phalanx(1)]})])
    assert shares() == ["D1"]
    assert "Mk15 Phalanx shares D1, which is now Mk91 and was SPG-60." in [n.message for n in outcome.notices]
