"""One lookup by name, hull and year, for reading, writing and search."""

import pytest

from annexes.drafts import Draft
from annexes.operations import releasing
from annexes.problems import Ambiguous, NotFound
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.writing import apply
from annexes.writing.catalog import Catalog
from annexes.writing.entry import validate_draft
from annexes.writing.linking import EntryLinker
from rules.collections import PLATFORMS
from rules.references import Reference
from tests.annexes.maintaining import add, edit
from tests.refits import ABL, KIDD, PERRY, TYPE_22, TYPE_42, VLS, add_refits, hull, ship


@pytest.fixture(autouse=True)
def _refits(fleet):
    add_refits()


def linker(year=None, **options):
    entry = validate_draft(Draft("forces", {"name": "Patrol", "year": year}))
    return EntryLinker(entry, Catalog(), **options)


def found(text, year=None):
    return [(hit.reference, hit.hull_label, hit.years) for hit in Reader().search(text, year=year)]


def serving(year, release=None, **filters):
    reader = Reader(release=release)
    selection = reader.select(reader.parse_query(COLLECTIONS["ships"], {"in_service": str(year), **filters}))
    return [reference for reference in selection.references(0, 100) if "kidd" in reference]


PICKS = [
    ("Kidd", None, KIDD, None),
    ("Kidd", 1983, KIDD, None),
    ("Kidd", 1985, ABL, None),
    ("Kidd", 1988, VLS, None),
    ("Fife", None, KIDD, "DD-991"),
    ("Fife", 1988, KIDD, "DD-991"),
    ("DD-991", 1990, VLS, "DD-991"),
    ("USS Fife (DD-991)", 1990, VLS, "DD-991"),
    ("Hayler", 1988, VLS, "DD-997"),
    ("Merrill", 1995, ABL, "DD-976"),
    ("USS Stark", None, PERRY, "FFG-31"),
    ("FFG 31", 1987, PERRY, "FFG-31"),
    ("USS Perry", None, PERRY, None),
    ("Sheffield", None, TYPE_42, None),
    ("Sheffield", 1982, TYPE_42, "D80"),
    ("HMS Sheffield", 1990, TYPE_22, "F96"),
    ("Sheffield", 1990, TYPE_22, "F96"),
    ("D 80", None, TYPE_42, "D80"),
]


def test_reading_writing_and_search_pick_alike():
    for text, year, reference, number in PICKS:
        picked = Reader().pick(text, PLATFORMS, year)
        assert (picked.reference, picked.hull and picked.hull["number"]) == (reference, number), text
        assert picked.warning is None
        assert linker(year).find_platform(text, ()) == picked
        assert found(text, year)[0][0] == reference


def test_a_year_overrides_a_named_fit_except_in_a_force():
    for text, named in [("us-kidd", KIDD), (VLS, VLS), ("Kidd (VLS)", VLS)]:
        assert Reader().pick(text, year=1985).reference == ABL
        assert linker(1985).find_platform(text, ()).reference == named
        assert Reader().pick(text, year=1985, for_force=True).reference == named


def test_a_units_own_name_picks_her_fit_and_her_class():
    assert linker(1988).find_platform("Kidd", (), hull="Fife").reference == KIDD
    assert linker(1988).find_platform("Kidd", (), hull="Nobody").reference == VLS
    assert linker(1990).find_platform("Sheffield", (), hull="D80").reference == TYPE_42


def test_an_edit_that_leaves_out_the_year_picks_by_the_stored_one():
    entry = validate_draft(Draft("forces", {"remarks": "Later"}))
    entry.key = add("forces", "Patrol", year=1985).key
    assert EntryLinker(entry, Catalog()).find_platform("Kidd", ()).reference == ABL


def test_an_exported_unit_keeps_its_fit_when_another_has_been_added():
    assert linker(1985, referenced=frozenset([KIDD])).find_platform("Kidd", ()).reference == KIDD


def test_the_nearest_fit_comes_with_a_warning():
    assert Reader().pick("Kidd", year=1970) == (
        KIDD,
        None,
        "Kidd was not in service in 1970: it entered service in 1975.",
    )
    warning = "Sheffield has no fit for 1985. The nearest is Type 42, 1975-1982."
    assert Reader().pick("Sheffield", year=1985).warning == warning
    assert "entered service in 1994" in Reader().pick("Penguin Mk2", year=1987).warning


def test_namesakes_that_the_year_cannot_tell_apart_are_listed():
    apply([ship("ships/au-adelaide", "Adelaide", 1980, 2019, hull("Newcastle", "FFG 06"))])
    choices = "ships/au-adelaide (Newcastle FFG 06, 1980-2019), ships/us-perry (Newcastle FFG-6, 1977-2003)."
    with pytest.raises(Ambiguous) as asked:
        Reader().pick("Newcastle", year=1990)
    assert str(asked.value).endswith(choices)
    writing = linker(1990)
    assert not writing.find_platform("Newcastle", ()).reference
    assert writing.entry.errors[0].text == str(asked.value)
    assert [Reader().pick("Newcastle", year=year).reference for year in (1978, 2010)] == [
        PERRY,
        "ships/au-adelaide",
    ]
    assert Reader().find("HMAS Newcastle") == "ships/au-adelaide"
    with pytest.raises(NotFound):
        Reader().find("USS Sheffield")


def test_a_classs_own_name_wins_and_names_a_hull_that_served():
    apply([ship("ships/ca-stark", "Stark", 2000, None)])
    picked = Reader().pick("Stark", year=1987)
    assert picked.reference == "ships/ca-stark"
    assert "ships/us-perry (Stark FFG-31, 1977-2003)" in picked.warning


def test_an_aircrafts_designation_is_not_taken_for_a_pennant():
    assert Reader().find("F15") == Reader().find("F-15", ["ships"]) == TYPE_22
    with pytest.raises(Ambiguous, match="write Euryalus F15"):
        Reader().find("F-15")
    boat = add("ships", "Tango", nation="su", hulls=[hull("B-307", None)])
    assert Reader().find("B-307") == boat
    eagle = add("aircraft", "F-15C Eagle", nation="us")
    with pytest.raises(Ambiguous, match=eagle):
        Reader().find("F15")
    assert found("F-15")[0][0] == eagle


def test_a_refit_of_the_same_name_leaves_the_name_to_the_root():
    apply(
        [
            ship(
                "ships/us-a-refit",
                "Perry",
                1977,
                None,
                hull("Stark", "FFG-31"),
                variant_of=PERRY,
                fit_year=1990,
            )
        ]
    )
    for text in ("Perry", "Stark"):
        assert Reader().find(text) == linker().find_platform(text, ()).reference == PERRY
        assert [reference for reference, *_ in found(text)] == [PERRY]
        assert Reader().pick(text, year=1991).reference == "ships/us-a-refit"
    assert linker().find("Perry", ["ships"], ()) == PERRY
    with pytest.raises(Ambiguous):
        Reader().find("Perry", by_hull=False)


def test_a_release_picks_by_its_own_hulls_and_fits():
    releasing.create_release("first")
    assert Reader().pick("Fife", year=1990).reference == VLS
    edit(VLS, fit_year=1995, hulls=[hull("Cushing", "DD-985")])
    released = Reader(release="first")
    assert (Reader().pick("Fife", year=1990).reference, released.pick("Fife", year=1990).reference) == (
        KIDD,
        VLS,
    )
    assert Reader().find("Cushing") == VLS
    with pytest.raises(NotFound):
        released.find("Cushing")
    assert [fit["fit_year"] for fit in released.fits(Reference(ABL))] == [None, 1984, 1986]
    assert (serving(1990), serving(1990, "first")) == ([ABL], [VLS])


def test_in_service_picks_one_fit_and_then_filters():
    assert [serving(year) for year in (1974, 1982, 1984, 1990, 2006)] == [[], [KIDD], [ABL], [VLS], []]
    assert serving(1990, standard_tons="4000") == []


def test_search_shows_the_hull_and_years_that_matched():
    assert found("Sheffield") == [
        (TYPE_42, "Sheffield D80", "1975-1982"),
        (TYPE_22, "Sheffield F96", "1988-2002"),
    ]
    for text in ("FFG-31", "FFG31", "ffg 31"):
        assert found(text) == [(PERRY, "Stark FFG-31", "class 1977-2003")]
    assert found("Fife") == [(KIDD, "Fife DD-991", "1980-1989"), (VLS, "Fife DD-991", "1990-2003")]


def test_a_class_has_one_hit():
    assert found("Kidd") == found("Kid") == [(KIDD, "", "1975-2005")]
    assert found("Kidd", 1985) == found("Kid", 1985) == found("Kidd ABL") == [(ABL, "", "1984-1986")]
    assert found("Hayl") == [(KIDD, "Hayler DD-997", "class 1975-2005")]


def test_a_lookup_reads_no_more_as_names_are_asked(django_assert_max_num_queries):
    writing = linker(1990)
    writing.find_platform("Fife", ())
    with django_assert_max_num_queries(0):
        assert writing.find_platform("Stark", ()).reference == PERRY


def test_search_gives_no_years_to_a_listing_that_a_hulls_dates_rule_out():
    edit(ABL, hulls=[hull("Fife", "DD-991")])
    assert [reference for reference, *_ in found("Fife")] == [KIDD, VLS]
