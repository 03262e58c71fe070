import pytest
from hypothesis import given
from hypothesis import strategies as st

from annexes.notation.export_marks import escape_cell, unescape_cell
from annexes.notation.headings import heading_for, vocabulary
from annexes.notation.parsed_cell import FileStyle
from annexes.notation.values import format_field, parse_field
from annexes.schema.collections import COLLECTIONS

SHIPS = COLLECTIONS["ships"]


@pytest.mark.parametrize("collection", COLLECTIONS.values(), ids=list(COLLECTIONS))
def test_every_field_is_found_by_its_name_and_by_its_exported_heading(collection):
    words = vocabulary(collection)
    for name, field in collection.fields.items():
        for text in (name, field.label, heading_for(field), heading_for(field).upper()):
            assert words.find(text).name == name, text


@pytest.mark.parametrize(
    ("text", "name", "unit"),
    [
        ("Ship Class", "name", None),
        ("Class", "name", None),
        ("COUNTRY ", "nation", None),
        ("Displ. (tons)", "standard_tons", "long tons"),
        ("Displacement [t]", "standard_tons", "tonnes"),
        ("Displacement, full load", "full_load_tons", None),
        ("Speed in km/h", "speed_kts", "km/h"),
        ("Surfaced speed", "speed_kts", None),
        ("Year commissioned", "in_service_year", None),
    ],
)
def test_everyday_headings(text, name, unit):
    heading = vocabulary(SHIPS).find(text)
    assert (heading.name, heading.unit and heading.unit.name) == (name, unit)


@pytest.mark.parametrize("text", ["Speed (Mach)", "Displacement (1000 t)", "Cruising speed", "Painted?"])
def test_a_heading_that_says_more_names_no_field(text):
    assert vocabulary(SHIPS).find(text) is None


WORDS = st.text('ab1 ;,"()|[{:', min_size=1, max_size=8).filter(str.strip)


@given(st.lists(st.fixed_dictionaries({"name": WORDS, "number": st.none() | WORDS}), min_size=1, max_size=3))
def test_a_written_list_reads_back(hulls):
    field = SHIPS.fields["hulls"]
    value = field.accept(hulls)
    assert field.accept(parse_field(field, format_field(field, value), FileStyle(".", literal=True))) == value


@given(st.text("='+-@a", max_size=4))
def test_guarded_text_reads_back(text):
    assert unescape_cell(escape_cell(text)) == text
