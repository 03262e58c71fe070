"""Faults of the program are loud, and each small idea has one answer everywhere."""

import pytest

import pdf
import rules
from annexes.models import Ship
from annexes.models.base import DirectWrite
from annexes.reading import Reader
from pdf.forms.figures import Figures
from rules.labels import label_for
from rules.names import fold
from rules.records import parts
from rules.references import Reference
from rules.registry import _unique_dict
from rules.tables import default_tables
from rules.worksheet import Worksheet
from tests.api.conftest import Client

SPRUANCE = Reference("ships/us-spruance")


def test_a_row_cannot_be_written_past_the_write_path(fleet):
    ship = Ship.objects.get(key="us-spruance")
    ship.crew = 1
    for write in (ship.save, ship.delete):
        with pytest.raises(DirectWrite, match=r"annexes\.writing\.apply"):
            write()
    assert Ship.objects.get(key="us-spruance").crew != 1


def test_a_field_of_no_ship_raises_and_one_that_an_old_release_lacks_is_unknown(fleet):
    old = Reader().document(SPRUANCE)
    del old["crew"]
    job = pdf.Job({SPRUANCE: old}, default_tables())
    for record in (Worksheet("ships", old, {}, default_tables()), Figures.of(job, SPRUANCE)):
        assert record["crew"] is None
        for name in ("crw", "warhead_kg"):
            with pytest.raises(KeyError, match=name):
                record[name]


def test_two_calculators_of_one_name_are_an_error():
    horizon = rules.CALCULATORS["horizon"]
    with pytest.raises(ValueError, match="Two calculators are called horizon"):
        _unique_dict("calculators", [("horizon", horizon), ("horizon", horizon)])


def test_the_typed_parts_are_as_documents_hold_them(fleet):
    ship, force = (
        Reader().document(Reference(reference)) for reference in (SPRUANCE, "forces/gulf-of-sidra")
    )
    loadout = Reader().document(Reference(force["units"][1]["platform"]))["loadouts"][0]
    for typed, item in [
        (parts.Mount, ship["mounts"][0]),
        (parts.UnitEntry, force["units"][0]),
        (parts.SideEntry, force["sides"][0]),
        (parts.Loadout, loadout),
        (parts.Load, loadout["weapons"][0]),
    ]:
        assert typed.__annotations__.keys() == item.keys()


def test_initials_stay_in_capitals():
    assert [label_for(word) for word in ("sam", "irst", "depth-charge")] == ["SAM", "IRST", "Depth charge"]


def test_a_decimal_point_counts_in_a_name():
    assert fold("12.7mm") != fold("127mm")
    assert fold("Mk.46") == fold("MK 46")


def test_a_filter_takes_the_yes_that_a_calculator_takes(fleet):
    for word in ("yes", "Y", "true", "1"):
        assert Client().keys(f"forces/?published={word}") == ["gulf-of-sidra"]
