import pytest
from django.contrib.auth.models import User

from annexes.drafts import Draft
from annexes.models import State
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from annexes.writing import apply
from rules.references import Reference
from tests.web.visiting import Visitor, document, write
from web.editing.record_form import RecordForm

SPRUANCE, HARPOON = "ships/us-spruance", "missiles/harpoon"
EDIT = f"/{SPRUANCE}/edit/"


def test_a_record_is_created_edited_copied_merged_and_deleted(editor):
    made = editor.open("/new/ships/").press("Save", name="Trial", nation="us")
    reference = made.address.strip("/")
    edited = made.follow("Edit").press("Save", remarks="Two\r\nlines")
    assert document(reference)["remarks"] == "Two\nlines"
    copied = edited.follow("Copy").press("Save")
    assert document(copied.address.strip("/"))["remarks"] == "Two\nlines"
    merged = copied.follow("Merge into another").press("Show what", into="Trial").press("Merge into")
    assert document(reference)["aliases"] == ["Trial copy"]
    assert editor.open(copied.address).address == made.address
    merged.follow("Delete").press("Delete")
    assert "was deleted" in editor.open(made.address, 410).text


@pytest.mark.parametrize("name", COLLECTIONS)
def test_a_record_of_every_kind_is_created_and_its_untouched_form_writes_nothing(editor, name):
    needs = {
        "ships": {"nation": "us"},
        "aircraft": {"nation": "us"},
        "tables": {"columns.name": ["roll"]},
        "conversions": {"kind": "unit", "quantity": "length", "factor": "0.000123456789"},
        "environment": {"kind": "visibility", "visibility_pct": "55"},
    }
    made = editor.open(f"/new/{name}/").press("Save", needs.get(name), name="Trial", remarks="Two\r\nlines")
    assert document(made.address.strip("/"))["name"] == "Trial"
    assert "Nothing differed" in editor.open(f"{made.address}edit/").press("Save").source


def test_what_every_box_holds_reads_back_as_the_record(starter):
    """Each box is read as if it had been edited, for the fullest records of each collection."""
    everything, drafts = documents.fetch_all(), []
    for name, collection in COLLECTIONS.items():
        records = [
            collection.record_of(stored) for at, stored in everything.items() if at.startswith(f"{name}/")
        ]
        for record in sorted(records, key=lambda record: len(str(record)))[-5:]:
            form = RecordForm(collection, record)
            values = {field: box.parse(form.initial[field]) for field, box in form.boxes.items()}
            drafts.append(Draft(name, values | {"key": record["key"], "estimated": record["estimated"]}))
    assert {draft.collection for draft in drafts} == set(COLLECTIONS)
    assert apply(drafts).change is None


def test_ticks_keep_the_order_that_the_record_gave_them(editor):
    write("radars", name="Top Plate", types=["surface", "air"])
    editor.open("/radars/top-plate/edit/").press("Save", types=["air", "height-finding", "surface"])
    assert document("radars/top-plate")["types"] == ["surface", "air", "height-finding"]


@pytest.mark.parametrize(
    "reference",
    [
        SPRUANCE,
        "aircraft/us-sh-2f-seasprite",
        "forces/gulf-of-sidra",
        "tables/armor-effects",
        "conversions/harpoon-3",
    ],
)
def test_saving_an_untouched_form_writes_nothing(editor, reference):
    before = documents.stamp().change
    assert "Nothing differed" in editor.open(f"/{reference}/edit/").press("Save").text
    assert documents.stamp().change == before


def test_an_edit_is_a_change_with_its_author_and_reason(editor):
    editor.open(f"/{HARPOON}/edit/").press("Save", max_range_nm="130 km", message="From the 1990 annex")
    change = Reader().history.record_edits(Reference(HARPOON))[0].change
    assert (change.author, change.message) == ("ann", "From the 1990 annex")
    assert document(HARPOON)["max_range_nm"] == 70.2


def test_an_emptied_box_makes_the_figure_unknown(editor):
    editor.open(EDIT).press("Save", crew="", sensors="")
    assert (document(SPRUANCE)["crew"], document(SPRUANCE)["sensors"]) == (None, [])


def test_a_refused_form_shows_every_error_beside_its_box_and_keeps_what_was_typed(editor):
    lines = "F(1)1 Mk45 127mm/54\n\nA(8)1 Launcher w/8 RIM-7N"
    typed = {"crew": "many", "speed_kts": "900", "mounts": lines, "remarks": "Keep me", "message": "And me"}
    page = editor.open(EDIT).press("Save", typed, **{"hulls.name": ["Kinkaid"]})
    assert page.status == 400
    assert page.error("crew").startswith("Crew ")
    assert "from 0 to 200 kts" in page.error("speed_kts")
    assert page.error("mounts").startswith("Line 3")
    assert "Did you mean RIM-7M?" in page.error("mounts")
    assert {name: page.typed(name) for name in typed} == typed
    assert page.typed("hulls.name") == ["Kinkaid", ""]
    assert document(SPRUANCE)["crew"] == 296


def test_a_new_record_never_overwrites_its_namesake(editor):
    before = documents.stamp().change
    page = editor.open("/new/missiles/").press("Save", name="HARPOON", max_range_nm="5")
    assert "There is such a missile already" in page.error("name")
    assert (document(HARPOON)["max_range_nm"], documents.stamp().change) == (60, before)
    assert page.press("Save", key="harpoon-ii").address == "/missiles/harpoon-ii/"


def test_a_copy_has_no_printed_figures_and_keeps_its_estimates(editor):
    write("ships", key="us-spruance", estimated=["crew", "standard_tons"])
    editor.open(f"/{SPRUANCE}/copy/").press("Save", name="Kidd", standard_tons="6950")
    kidd = document("ships/us-kidd")
    assert (kidd["printed_damage_points"], kidd["estimated"]) == (None, ["crew"])
    assert kidd["mounts"] == document(SPRUANCE)["mounts"]


def test_a_changed_figure_in_a_copy_is_no_longer_the_one_cited(editor):
    cited = {"source": "harpoon-3-rules", "page": "7"}
    write("ships", key="us-spruance", citations={"crew": cited, "speed_kts": cited})
    editor.open(f"/{SPRUANCE}/copy/").press("Save", name="Kidd", crew="339")
    assert document("ships/us-kidd")["citations"] == {"speed_kts": cited}


def test_an_estimate_is_cleared_by_changing_or_confirming_it(editor):
    write("ships", key="us-spruance", estimated=["standard_tons", "speed_kts", "propulsion", "crew"])
    editor.open(EDIT).press(
        "Save", crew="300", speed_kts="32", confirm=["propulsion"], mark=["speed_kts", "type"]
    )
    assert document(SPRUANCE)["estimated"] == ["type", "standard_tons", "speed_kts"]


def test_a_line_keeps_meaning_the_same_record_when_it_gains_a_namesake(editor):
    write("missiles", key="other-harpoon", name="Harpoon")
    form = editor.open(EDIT)
    saved = form.press("Save", mounts=form.typed("mounts") + "\nF(1)1 Mk45 127mm/54")
    assert saved.status == 200, saved.texts(".error")
    assert document(SPRUANCE)["mounts"][3]["loads"] == [{"count": 4, "weapon": HARPOON}]


def test_edits_of_different_fields_both_stand(editor, colleague):
    mine = editor.open(EDIT)
    colleague.open(EDIT).press("Save", crew="310")
    assert mine.press("Save", speed_kts="31").address == f"/{SPRUANCE}/"
    assert (document(SPRUANCE)["crew"], document(SPRUANCE)["speed_kts"]) == (310, 31)


def test_two_edits_of_one_field_show_both_and_lose_nothing(editor, colleague):
    mine = editor.open(EDIT)
    colleague.open(EDIT).press("Save", crew="310", propulsion="Steam")
    page = mine.press("Save", crew="320", remarks="Mine")
    assert (page.status, page.texts(".differences tr")[1:]) == (409, ["Crew 296 310 320"])
    assert "bob saved" in page.text
    assert [page.typed(name) for name in ("crew", "propulsion", "remarks")] == ["320", "Steam", "Mine"]
    assert document(SPRUANCE)["crew"] == 310
    page.press("Save")
    assert [document(SPRUANCE)[name] for name in ("crew", "propulsion", "remarks")] == [320, "Steam", "Mine"]


def test_a_form_from_before_a_restore_overwrites_nothing_unasked(editor):
    mine = editor.open(EDIT)
    write("ships", key="us-spruance", crew=310)
    State.objects.update(epoch="restored")
    assert mine.press("Save").status == 409
    assert document(SPRUANCE)["crew"] == 310


def test_a_record_deleted_meanwhile_can_be_entered_again_from_the_form(editor):
    write("guns", name="Pom-pom", caliber_mm=40)
    mine = editor.open("/guns/pom-pom/edit/")
    apply(delete=["guns/pom-pom"])
    page = mine.press("Save", damage="1")
    assert (page.status, page.typed("damage")) == (409, "1")
    page.press("Save")
    assert (document("guns/pom-pom")["caliber_mm"], document("guns/pom-pom")["damage"]) == (40, 1)


def test_a_login_that_lapsed_loses_nothing(editor):
    form = editor.open(EDIT)
    del editor.client.cookies["sessionid"]
    login = form.press("Save", crew="333", remarks="Two\r\nlines")
    assert (login.status, document(SPRUANCE)["crew"]) == (403, 296)
    again = login.press("Log in", {"login-username": "ann", "login-password": "wrong"})
    again.press("Log in", {"login-username": "ann", "login-password": "rudder-amidships"})
    assert (document(SPRUANCE)["crew"], document(SPRUANCE)["remarks"]) == (333, "Two\nlines")


def changed_cell(page, column, row, text):
    cells = page.typed(f"rows.{column}")
    return page.press("Save", {f"rows.{column}": [*cells[:row], text, *cells[row + 1 :]]})


def test_two_house_rules_in_one_table_both_stand_and_no_other_cell_moves(editor, colleague):
    rows = document("tables/armor-effects")["rows"]
    mine = editor.open("/tables/armor-effects/edit/")
    changed_cell(colleague.open("/tables/armor-effects/edit/"), "light_damage", 0, "2/3")
    changed_cell(mine, "light_critical_pct", 0, "20")
    expected = [rows[0] | {"light_damage": "2/3", "light_critical_pct": 20}, *rows[1:]]
    assert document("tables/armor-effects")["rows"] == expected


def test_an_unusable_table_is_refused_with_the_reason(editor):
    page = changed_cell(editor.open("/tables/armor-effects/edit/"), "light_critical_pct", 0, "often")
    assert 'must be a whole number, not "often"' in page.text
    assert page.typed("rows.light_critical_pct")[0] == "often"


def test_a_new_table_gets_its_columns_and_then_its_cells_which_survive_a_rename(editor):
    columns = {"columns.name": ["roll", "hits"], "columns.kind": ["text", "whole"]}
    made = editor.open("/new/tables/").press("Save", columns, name="Mines")
    filled = made.follow("Edit").press("Save", {"rows.roll": ["low", "high"], "rows.hits": ["0", "2"]})
    filled.follow("Edit").press("Save", {"columns.name": ["roll", "damage"]})
    assert document("tables/mines")["rows"] == [{"roll": "low", "damage": 0}, {"roll": "high", "damage": 2}]


def test_a_record_in_use_lists_its_users_and_stays(editor):
    page = editor.open(f"/{HARPOON}/delete/")
    assert (page.texts(".run li"), page.texts("main button")) == (["Spruance"], [])


def test_a_record_that_the_rules_need_cannot_be_deleted(editor):
    assert "the rules look it up" in editor.open("/tables/arcs/delete/").press("Delete").text


def test_merging_writes_nothing_until_the_twin_that_was_shown_is_confirmed(editor):
    write("missiles", name="Kormoran", max_range_nm=70)
    shown = editor.open(f"/{HARPOON}/merge/").press("Show what", into="Kormoran")
    assert "Max range stays 70 nm. The duplicate had 60 nm." in shown.text
    shown.press("Merge into", into="Tomahawk")
    assert document(HARPOON)
    shown.press("Merge into")
    assert document(SPRUANCE)["mounts"][3]["loads"][0]["weapon"] == "missiles/kormoran"


def test_a_change_is_shown_and_reverted(editor):
    number = write("missiles", "Longer", key="harpoon", max_range_nm=70).change
    page = editor.open("/changes/").follow(f"Change {number}")
    assert "Max range 60 nm 70 nm" in page.texts("tr")
    assert f"Reverted change {number}" in page.press("Revert").press("Confirm").text
    assert document(HARPOON)["max_range_nm"] == 60


def test_a_change_that_cannot_be_reverted_says_which_came_after(editor):
    number = write("missiles", key="harpoon", max_range_nm=70).change
    write("missiles", key="harpoon", max_range_nm=80)
    assert f"change {number + 1}" in editor.open(f"/changes/{number}/").press("Revert").text


def test_a_gap_leads_to_its_box_and_back_to_the_list(editor):
    write("ships", name="Aaron", nation="us", type="DD", standard_tons=2000)
    page = editor.open("/gaps/?annex=ships&level=gap")
    link = page.soup.select_one('a[href^="/ships/us-aaron/edit/"][href$="#id_speed_kts"]')
    assert link.get_text() == "Speed is unknown."
    back = editor.open(link["href"].partition("#")[0]).press("Save", speed_kts="35")
    assert back.address == "/gaps/?annex=ships&level=gap"
    assert not back.soup.select('a[href^="/ships/us-aaron/edit/"][href$="#id_speed_kts"]')


def test_a_rule_tables_gap_leads_to_its_row_and_filling_the_cell_closes_it(editor):
    reference, gap = "tables/micronauts-a-2", "Row scout lacks: Levels per impulse."
    rows, gaps = document(reference)["rows"], editor.open("/gaps/?annex=tables")
    assert gaps.soup.select_one('a[href^="/tables/micronauts-a-1/edit/"]')["href"].endswith("#id_rows")
    address, _, row = gaps.soup.find("a", string=gap)["href"].partition("#")
    form = editor.open(address)
    assert form.soup.find(id=row).input["value"] == "scout"
    at = form.typed(form.soup.find(id=row).input["name"]).index("scout")
    back = changed_cell(form, "levels", at, "3")
    assert (back.address, gap in back.text) == ("/gaps/?annex=tables", False)
    assert document(reference)["rows"] == [*rows[:at], rows[at] | {"levels": 3}, *rows[at + 1 :]]


def test_a_user_who_is_deactivated_is_no_editor(editor):
    form = editor.open(EDIT)
    User.objects.update(is_active=False)
    assert (form.press("Save", crew="1").status, document(SPRUANCE)["crew"]) == (403, 296)
    assert Visitor().open(EDIT).address.startswith("/login/")
