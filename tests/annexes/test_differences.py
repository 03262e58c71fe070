import orjson
import pytest

from annexes.reading.differences import compare
from rules.display import display_value, format_change

GUN, BOX = {"id": "m1", "line": "F(1)1 Gun"}, {"id": "m2", "line": "A(4)1 Box"}


def differences(reference, before, after):
    old, new = (orjson.dumps({"name": "Any", "derived": {}} | values).decode() for values in (before, after))
    return [
        (diff.label, display_value(diff.old), display_value(diff.new))
        for diff in compare(reference, old, new).fields
    ]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([GUN, BOX | {"line": "A(8)1 Box"}], ("Weapons m2", "A(4)1 Box", "A(8)1 Box")),
        ([BOX], ("Weapons m1", "F(1)1 Gun", "none")),
        ([BOX, GUN], ("Weapons order", "m1, m2", "m2, m1")),
    ],
)
def test_mounts_are_compared_one_by_one(after, expected):
    assert differences("ships/any", {"mounts": [GUN, BOX]}, {"mounts": after}) == [expected]


def test_a_rule_table_is_compared_cell_by_cell_under_the_name_of_the_row():
    table = {"columns": [{"name": "size"}, {"name": "chance"}]}
    before, after = (
        table | {"rows": [{"chance": 5, "size": "small"}, {"chance": chance, "size": "large"}]}
        for chance in (8, 9)
    )
    assert differences("tables/any", before, after) == [("Rows (large) chance", "8", "9")]


def test_a_field_that_an_old_document_lacks_was_unknown():
    assert differences("ships/any", {}, {"crew": 0, "esm": False}) == [
        ("Crew", "unknown", "0"),
        ("ESM", "unknown", "no"),
    ]


def test_a_change_deep_in_a_long_text_can_be_seen():
    before, after = ("word " * 200 + middle + " more" * 200 for middle in ("old", "new"))
    old, new = format_change(before, after).split(" -> ")
    assert ("word old more" in old, "word new more" in new, len(old)) == (True, True, 400)


def test_a_part_that_is_put_in_leaves_the_others_alone():
    first, second, third = ({"count": 1, "sensor": f"radars/{key}"} for key in "abc")
    before, after = {"sensors": [second, third]}, {"sensors": [first, second, third | {"count": 2}]}
    assert differences("ships/any", before, after) == [
        ("Sensors", "none", "1 radars/a"),
        ("Sensors (radars/c) count", "1", "2"),
    ]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ([], "none"),
        ([0, 36], "0 36"),
        (["a", "b"], "a, b"),
        ({"count": 2, "sensor": "radars/x"}, "2 radars/x"),
        ("a\nb", "a b"),
    ],
)
def test_a_value_is_shown_on_one_line(value, text):
    assert display_value(value) == text
