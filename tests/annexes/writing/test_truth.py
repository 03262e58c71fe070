import pytest
from django.db import IntegrityError, transaction

from annexes.drafts import Scope
from annexes.fields import Number
from annexes.models import Missile, Ship
from annexes.schema.collections import COLLECTIONS

pytestmark = pytest.mark.usefixtures("fleet")


@pytest.mark.parametrize(
    "name", [name for name in COLLECTIONS if name not in {"tables", "conversions", "environment"}]
)
def test_only_a_name_is_required_and_the_rest_stays_unknown(write, read, name):
    given = {"name": "Bare"} | ({"nation": "us"} if COLLECTIONS[name].is_platform else {})
    document = read(write(name, **given).references[0])
    known = {field for field, value in document.items() if value not in (None, [], {})}
    assert known == {"key", "derived", *given}


@pytest.mark.parametrize("collection", COLLECTIONS.values(), ids=lambda collection: collection.name)
def test_every_field_has_a_label_and_help_and_its_name_carries_its_unit(collection):
    endings = {
        "nm": "_nm",
        "kts": "_kts",
        "%": "_pct",
        "long tons": "_tons",
        "kg": "_kg",
        "m": "_m",
        "mm": "_mm",
    }
    for name, field in collection.fields.items():
        assert field.label
        assert field.help_text
        if isinstance(field, Number) and field.unit in endings:
            assert name.endswith(endings[field.unit])


def test_what_cannot_be_derived_is_null(write, read):
    derived = read(write("ships", name="Bare", nation="us").references[0])["derived"]
    assert (derived["damage_points"], derived["size_class"]) == (None, None)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"standard_tons": -1}, "must be from 1 to 1,000,000 long tons"),
        ({"crew": 2.5}, "must be a whole number"),
        ({"speed_kts": float("nan")}, "must be from 0"),
        ({"crew": True}, "must be a number"),
        ({"remarks": "a\x00b"}, "U+0000"),
        ({"name": "x" * 201}, "limit of 200 characters"),
        ({"category": "submarin"}, "Did you mean submarine?"),
        ({"full_load_tons": 100}, "cannot be above Full load"),
        ({"speed_knots": 30}, "Did you mean speed_kts"),
    ],
)
def test_an_impossible_value_is_refused(refusal, values, message):
    assert message in refusal("ships", key="us-spruance", **values)


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Ship, {"standard_tons": -1}),
        (Ship, {"category": "raft"}),
        (Ship, {"name": ""}),
        (Missile, {"min_range_nm": 999}),
    ],
)
def test_the_database_refuses_it_too(model, values):
    with pytest.raises(IntegrityError), transaction.atomic():
        model.objects.update(**values)


def test_a_category_follows_from_the_type_with_its_modifier_and_a_notice(write, read):
    outcome = write("ships", name="Tango", nation="su", type="SS", submerged_tons=2400)
    ship = read("ships/su-tango")
    assert (ship["category"], ship["damage_modifiers"], ship["derived"]["damage_points"]) == (
        "submarine",
        ["submarine"],
        44,
    )
    assert any("Taken as submarine" in notice.message for notice in outcome.notices)


def test_changing_or_confirming_a_figure_clears_its_estimate_mark(write, read):
    assert read("ships/ly-osa-ii")["estimated"] == ["standard_tons", "crew"]
    assert read("ships/ly-osa-ii")["derived"]["basis"]["computed_damage_points"] == "estimated"
    write("ships", key="ly-osa-ii", standard_tons=210)
    assert read("ships/ly-osa-ii")["derived"]["basis"]["computed_damage_points"] == "reconstructed"
    write("ships", key="ly-osa-ii", crew=28)
    assert read("ships/ly-osa-ii")["estimated"] == []


def test_a_changed_figure_loses_its_citation(write, read):
    write("ships", key="ly-osa-ii", speed_kts=35)
    assert list(read("ships/ly-osa-ii")["citations"]) == ["printed_damage_points"]


def test_a_listing_replaces_the_record_but_its_aliases_and_profiles_and_says_what_it_cleared(write, read):
    write("ships", key="ly-osa-ii", aliases=["Project 205U"], cas_size_class="D")
    outcome = write("ships", Scope.REPLACE, name="Osa II", nation="Libya", speed_kts=35)
    ship = read("ships/ly-osa-ii")
    assert (ship["aliases"], ship["cas_size_class"], ship["crew"], ship["mounts"]) == (
        ["Project 205U"],
        "D",
        None,
        [],
    )
    assert any("Crew (30)" in notice.message for notice in outcome.notices)


def test_a_doubt_that_spans_records_is_only_a_warning(write):
    outcome = write("ships", name="Blind", nation="us", mounts=["A(8)1 NATO Sea Sparrow w/8 RIM-7M"])
    assert outcome.change
    assert any("director" in notice.message for notice in outcome.notices)
