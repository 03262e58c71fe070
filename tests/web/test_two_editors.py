"""Two people edit one list in the browser at the same time."""

import pytest

from annexes.models import State
from annexes.operations import merging
from tests.web.visiting import document, write

SHIP, EDIT = "ships/no-oslo", "/ships/no-oslo/edit/"
FORCE = "forces/gulf-of-sidra"
GUN, HARPOON, TUBES = "F(1)1 Bofors C", "P/S(4)2 Mk141 w/4 Harpoon D", "P/S(3)2 Mk32 w/3 Mk46 F"
AFT, PORT = "A(1)1 Bofors C", "P(2)1 Bofors C"


@pytest.fixture
def forms(editor, colleague):
    write("guns", name="Bofors")
    write(
        "ships", name="Oslo", nation="no", crew=150, mounts=[GUN, HARPOON, TUBES], sensors=["SPS-40, SPS-55"]
    )
    return editor.open(EDIT), colleague.open(EDIT)


def save(page, *mounts, **boxes):
    return page.press("Save", mounts="\n".join(mounts), **boxes)


def lines():
    return [mount["line"] for mount in document(SHIP)["mounts"]]


def conflicts(page):
    return page.texts(".differences tr")[1:]


@pytest.mark.parametrize("is_swapped", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "merged"),
    [
        ([GUN, HARPOON, TUBES, AFT], [GUN, HARPOON, TUBES, "A(1)1 bofors"], [GUN, HARPOON, TUBES, AFT]),
        ([GUN, HARPOON, TUBES, AFT], [GUN, AFT, HARPOON, TUBES], [GUN, AFT, HARPOON, TUBES]),
        ([HARPOON, TUBES, GUN], [HARPOON, TUBES], [HARPOON, TUBES]),
        ([HARPOON, TUBES, GUN], [PORT, HARPOON, TUBES], [HARPOON, TUBES, PORT]),
        ([GUN, AFT, AFT, HARPOON, TUBES], [GUN, HARPOON], [GUN, AFT, AFT, HARPOON]),
    ],
)
def test_weapon_lines_merge_by_item(forms, first, second, merged, is_swapped):
    mine, theirs = forms
    save(theirs, *(second if is_swapped else first))
    assert save(mine, *(first if is_swapped else second)).address == f"/{SHIP}/"
    assert lines() == merged


def test_rewrapping_sensors_is_no_edit(forms):
    mine, theirs = forms
    theirs.press("Save", sensors="SPS-40, 2 SPS-55 J")
    assert "Saved as change" in mine.press("Save", sensors="SPS-40\nSPS-55", crew="151").text
    assert [fitting["count"] for fitting in document(SHIP)["sensors"]] == [1, 2]


def test_their_new_mount_keeps_its_id(forms):
    mine, theirs = forms
    save(theirs, GUN, HARPOON, TUBES, PORT)
    save(mine, GUN, HARPOON, TUBES, AFT)
    ids = {mount["line"]: mount["id"] for mount in document(SHIP)["mounts"]}
    assert ids == {GUN: "m1", HARPOON: "m2", TUBES: "m3", PORT: "m4", AFT: "m5"}


def test_a_shared_director_is_still_the_same_one(editor, colleague, forms):
    write("directors", name="WM-22")
    directed = "F(1)1 Bofors //1 SPG-60 C"
    write("ships", key="no-oslo", mounts=[HARPOON, directed])
    mine, theirs = editor.open(EDIT), colleague.open(EDIT)
    save(theirs, "P(2)1 Bofors //2 WM-22 C", HARPOON, directed)
    save(mine, HARPOON, directed, "A(1)1 Bofors //=D1")
    assert lines() == ["P(2)1 Bofors //2 WM-22 C", HARPOON, directed, "A(1)1 Bofors //=D3 C"]


def test_an_edit_of_a_line_that_they_deleted_is_a_conflict(forms):
    mine, theirs = forms
    save(theirs, HARPOON)
    page = save(mine, PORT, HARPOON, TUBES)
    assert conflicts(page) == [f"Weapons, line 1 {GUN} empty {PORT}"]
    page.press("Save")
    assert lines() == [PORT, HARPOON]


def test_a_list_that_cannot_be_read_is_kept_and_merged_once_corrected(forms):
    mine, theirs = forms
    save(theirs, GUN, HARPOON)
    page = save(mine, GUN, "A(1 Bofors", HARPOON, TUBES, crew="151")
    assert conflicts(page) == [
        f"Weapons {GUN} {HARPOON} {TUBES} {GUN} {HARPOON} {GUN} A(1 Bofors {HARPOON} {TUBES}"
    ]
    assert (page.status, page.error("mounts").count("Line 2")) == (409, 1)
    page.press("Save", mounts=page.typed("mounts").replace("A(1 ", "A(1)1 "))
    assert (lines(), document(SHIP)["crew"]) == ([GUN, AFT, HARPOON], 151)


def test_a_figure_that_cannot_be_read_is_kept_and_shown_beside_theirs(forms):
    mine, theirs = forms
    theirs.press("Save", crew="160")
    page = mine.press("Save", crew="lots", speed_kts="fast")
    assert conflicts(page) == ["Crew 150 160 lots"]
    assert (page.typed("crew"), page.typed("speed_kts")) == ("lots", "fast")


def test_a_new_system_and_a_new_source_survive_the_merge(forms):
    mine, theirs = forms
    save(theirs, GUN, HARPOON, sources="Their book")
    page = save(mine, GUN, "A(1)1 Oerlikon 20mm C", HARPOON, TUBES, sources="My book")
    assert 'Unknown gun "Oerlikon 20mm"' in page.error("mounts")
    assert document("guns/oerlikon-20mm") is None
    page.press("Save", stubs="on")
    assert lines() == [GUN, "A(1)1 Oerlikon 20mm C", HARPOON]
    assert document(SHIP)["sources"] == ["my-book", "their-book"]


def test_their_estimate_stays_marked_in_a_merged_list(forms):
    mine, theirs = forms
    save(theirs, GUN, HARPOON, TUBES, AFT, mark=["mounts"])
    save(mine, HARPOON, TUBES)
    assert (lines(), document(SHIP)["estimated"]) == ([HARPOON, TUBES, AFT], ["mounts"])


def test_confirming_a_figure_that_they_changed_is_a_conflict(editor, forms):
    write("ships", key="no-oslo", estimated=["crew"])
    mine = editor.open(EDIT)
    write("ships", key="no-oslo", crew=160, estimated=["crew"])
    assert conflicts(mine.press("Save", confirm=["crew"])) == ["Crew 150 160 150"]


def test_after_a_restore_a_list_that_differs_is_a_conflict(forms):
    mine, theirs = forms
    save(theirs, GUN, HARPOON)
    State.objects.update(epoch="restored")
    assert conflicts(mine.press("Save")) == [f"Weapons empty {GUN} {HARPOON} {GUN} {HARPOON} {TUBES}"]


def with_cell(page, column, row, text):
    cells = page.typed(column)
    return {column: [*cells[:row], text, *cells[row + 1 :]]}


def test_only_the_cell_of_a_unit_that_both_changed_is_a_conflict(editor, colleague):
    mine, theirs = (person.open(f"/{FORCE}/edit/") for person in (editor, colleague))
    theirs.press(
        "Save", with_cell(theirs, "units.count", 2, "3") | with_cell(theirs, "units.name", 2, "Waheed")
    )
    page = mine.press("Save", with_cell(mine, "units.count", 2, "7"))
    assert conflicts(page) == ["Units, row 3, Count 2 3 7"]
    page.press("Save")
    unit = document(FORCE)["units"][2]
    assert (unit["count"], unit["name"]) == (7, "Waheed")


def test_their_new_unit_follows_a_side_that_i_renamed(editor):
    mine, units = editor.open(f"/{FORCE}/edit/"), document(FORCE)["units"]
    write("forces", key="gulf-of-sidra", units=[*units, "Libya: Foxtrot"])
    mine.press("Save", with_cell(mine, "sides.name", 1, "Tripoli"))
    force = document(FORCE)
    assert [unit["side"] for unit in force["units"]][2:] == ["Tripoli", "Tripoli"]
    assert len(force["sides"]) == 2


def test_my_new_row_follows_a_column_that_they_renamed(editor):
    columns = [{"name": "roll", "kind": "text"}, {"name": "hits", "kind": "whole"}]
    write("tables", name="Mines", columns=columns, rows=[{"roll": "low", "hits": 0}])
    mine = editor.open("/tables/mines/edit/")
    editor.open("/tables/mines/edit/").press("Save", {"columns.name": ["roll", "damage"]})
    mine.press("Save", {"rows.roll": ["low", "high"], "rows.hits": ["0", "2"]})
    assert document("tables/mines")["rows"] == [{"roll": "low", "damage": 0}, {"roll": "high", "damage": 2}]


def test_remarks_merge_by_line_and_a_citation_that_both_changed_is_shown(editor, forms):
    write("sources", name="Book")
    write("ships", key="no-oslo", remarks="One\nTwo", citations={"crew": {"source": "book", "page": "1"}})
    mine = editor.open(EDIT)
    write("ships", key="no-oslo", remarks="First\nTwo", citations={"crew": {"source": "book", "page": "2"}})
    page = mine.press("Save", with_cell(mine, "citations.page", 0, "3"), remarks="One\nSecond")
    assert conflicts(page) == ["Citations, crew Book | 1 Book | 2 Book | 3"]
    assert page.typed("remarks") == "First\nSecond"


def test_citing_a_figure_that_they_changed_is_a_conflict(editor, forms):
    write("sources", name="Book")
    write("ships", key="no-oslo", citations={"crew": {"source": "book", "page": "1"}})
    mine = editor.open(EDIT)
    write("ships", key="no-oslo", crew=160)
    page = mine.press("Save", with_cell(mine, "citations.page", 0, "3"))
    assert "Crew 150 160 150" in conflicts(page)
    page.press("Save")
    assert (document(SHIP)["crew"], document(SHIP)["citations"]["crew"]["page"]) == (150, "3")


def test_my_new_line_survives_the_merge_of_a_gun_on_another_line(forms):
    mine, _ = forms
    write("guns", name="Bofors L/70")
    merging.merge_records("guns/bofors", "guns/bofors-l-70")
    save(mine, GUN, HARPOON, TUBES, "A(1)1 Bofors")
    assert lines() == ["F(1)1 Bofors L/70 C", HARPOON, TUBES, AFT]
