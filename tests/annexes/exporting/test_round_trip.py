"""Each kind of export gives the same documents in an empty database."""

import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from rules.names import fold
from tests.annexes.exporting import awkward
from tests.annexes.maintaining import assert_documents, bring_in, document, edit, thin_out

of_the_format_alone = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="It tests a file format, which is the same on every database."
)


def enter_catalog():
    """Enter records that use every field, awkward names, namesakes, and a house rule."""
    awkward.enter_every_field()
    awkward.enter_named(awkward.TEXTS)
    awkward.enter_namesakes()
    rows = document("tables/damage-ratio")["rows"]
    edit("tables/damage-ratio", rows=[rows[0] | {"roll_6": 1}, *rows[2:]])


@pytest.fixture
def catalog(empty):
    thin_out()
    enter_catalog()


def systems_and_listings(export):
    """Export and return a folder of CSV files and a file of listings.

    Listings hold no weapons or sensors, so those come from the CSV files.
    """
    folder = export("systems")
    for name in ("ships", "aircraft", "forces"):
        (folder / f"{name}.csv").unlink()
    return folder, export("all.txt")


@pytest.mark.parametrize("target", ["all.xlsx", "folder", "all.json"])
def test_the_catalog_is_rebuilt(catalog, export, assert_rebuilds, target):
    assert_rebuilds(export(target))


@of_the_format_alone
def test_listings_rebuild_it(catalog, export, assert_rebuilds):
    assert_rebuilds(*systems_and_listings(export))


@of_the_format_alone
def test_the_starter_catalog_is_rebuilt(starter, export, start_afresh):
    """A workbook has the cells of the CSV files, so the costly format is tried on the awkward records."""
    expected = documents.bodies()
    folder, listings = export("folder"), export("all.txt")
    start_afresh()
    bring_in(folder)
    assert_documents(expected)
    # With `replace`, any figure that a listing lacked or misspelled would change.
    assert bring_in(listings, replace=True).change is None


@of_the_format_alone
def test_a_workbook_still_rebuilds_it_after_libreoffice_has_saved_it(
    libreoffice, empty, export, start_afresh
):
    """With every rule table, whose cells such as 1/2 a spreadsheet could take for dates."""
    enter_catalog()
    expected, saved = documents.bodies(), libreoffice(export("all.xlsx"))
    start_afresh()
    bring_in(*saved)
    assert_documents(expected)


def test_a_computed_figure_does_not_come_back_as_a_printed_one(fleet, export, start_afresh):
    files = [export(target, force="fjord") for target in ("all.xlsx", "folder", "all.json", "all.txt")]
    start_afresh()
    for file in files:
        bring_in(file)
        oslo = document("ships/no-oslo")
        # Annex Q: 1450 / 30 + 9.
        assert oslo["derived"]["damage_points"] == 57
        printed = [oslo[name] for name in oslo if name.startswith("printed_")]
        assert printed
        assert not any(printed)


_TEXT = st.text("aAD1w/ ,;:\"'=#>()[]{}|*-._\\é", min_size=1, max_size=8).map(
    lambda text: " ".join(text.split())
)


@of_the_format_alone
@settings(max_examples=2, suppress_health_check=list(HealthCheck))
@given(st.lists(_TEXT.filter(lambda text: fold(text).strip(".")), min_size=25, max_size=25, unique=True))
def test_any_text_is_rebuilt(export, start_afresh, texts):
    start_afresh()
    thin_out()
    awkward.enter_named(texts)
    expected = documents.bodies()
    for files in [[export("folder")], systems_and_listings(export)]:
        start_afresh()
        bring_in(*files)
        assert_documents(expected)


def test_every_collection_has_a_file(empty, export):
    assert {path.stem for path in export("folder").iterdir()} == {*COLLECTIONS, "table-cells"}
