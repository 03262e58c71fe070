"""A cell of named hulls, with their numbers and years."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annexes.notation.parsed_cell import FileStyle
from annexes.notation.values import format_field, parse_field
from annexes.problems import Refused
from annexes.schema.collections import COLLECTIONS
from tests.annexes.gulf import import_text
from tests.annexes.maintaining import document

HULLS = COLLECTIONS["ships"].fields["hulls"]


def read(text, *, literal=False):
    hulls = HULLS.accept(parse_field(HULLS, text, FileStyle(".", literal=literal)))
    return [tuple(hull.values()) for hull in hulls]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("Fife (DD-991) 1987-2003", 1987, 2003),
        ("Fife (DD-991), 1987–2003", 1987, 2003),
        ("Fife (DD-991, 1987 to 2003)", 1987, 2003),
        ("Fife (DD-991; 1987 - 2003)", 1987, 2003),
        ("Fife (DD-991) (1987-03)", 1987, 2003),
        ("Fife (DD-991) 1987/2003", 1987, 2003),
        ("Fife (DD-991) from 1987", 1987, None),
        ("Fife (DD-991, since 1987)", 1987, None),
        ("Fife (DD-991) 1987-", 1987, None),
        ("Fife (DD-991) 1987-present", 1987, None),
        ("Fife (DD-991) 1987", 1987, None),
        ("Fife (DD-991) (1987)", 1987, None),
        ("Fife (DD-991), 1987", 1987, None),
        ("Fife (DD-991, 1987)", 1987, None),
        ("Fife (DD-991) until 2003", None, 2003),
        ("Fife | DD-991 | 1987 | 2003", 1987, 2003),
    ],
)
def test_years_are_read_as_people_write_them(text, first, last):
    assert read(text) == [("Fife", "DD-991", first, last)]
    if "|" not in text:
        assert read(f"Hayler (DD-997), {text}, Deyo") == [
            ("Hayler", "DD-997", None, None),
            ("Fife", "DD-991", first, last),
            ("Deyo", None, None, None),
        ]


def test_a_hull_with_no_number_may_have_years():
    assert read("Fife 1987-2003; Deyo (from 1987)") == [
        ("Fife", None, 1987, 2003),
        ("Deyo", None, 1987, None),
    ]


@pytest.mark.parametrize(
    ("text", "name", "number"),
    [
        ("Kirov (1980)", "Kirov", "1980"),
        ("U-2011", "U-2011", None),
        ("Type 21 (F-2001)", "Type 21", "F-2001"),
        ("Bergen (II) (F301)", "Bergen (II)", "F301"),
        ("Expo 2000", "Expo 2000", None),
    ],
)
def test_a_figure_in_a_name_or_a_number_is_no_year(text, name, number):
    assert read(text, literal=True) == [(name, number, None, None)]


def test_a_listing_of_0_2_0_has_no_years(empty):
    hulls = "Narvik 1940-45; Bergen (1940-45); Oslo (F300) (1966)"
    import_text(f"Oslo\n{'Key: oslo':34}    Annex: ships\nNation: Norway\nHulls: {hulls}\n")
    assert [tuple(hull.values()) for hull in document("ships/oslo")["hulls"]] == [
        ("Narvik 1940-45", None, None, None),
        ("Bergen", "1940-45", None, None),
        ("Oslo (F300)", "1966", None, None),
    ]


def test_years_that_run_backwards_are_refused(empty):
    with pytest.raises(Refused, match="cannot run from 2003 back to 1987"):
        import_text("Oslo\nNation: Norway\nHulls: Oslo (F300) 2003-1987\n")


_WORDS = st.lists(
    st.sampled_from(["Fife", "1987", "-", "2003", "(", ")", "from", ",", " ", ";", "|"]), max_size=5
)
_TEXT = _WORDS.map("".join)
_YEAR = st.none() | st.integers(1000, 2999)
_HULL = st.fixed_dictionaries(
    {"name": _TEXT.map("A{}".format), "number": _TEXT, "from_year": _YEAR, "to_year": _YEAR}
)


@given(st.lists(_HULL, min_size=1, max_size=3).map(HULLS.accept))
def test_any_hulls_read_back(hulls):
    assert read(format_field(HULLS, hulls), literal=True) == [tuple(hull.values()) for hull in hulls]
