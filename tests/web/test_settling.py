"""A ship with unsettled lines says so wherever she is shown, until someone settles them."""

import pytest

from annexes.reading import PrintRequest, Reader
from annexes.store import documents
from annexes.viewers import OPERATOR
from config.terminal import document_lines
from rules.references import Reference
from tests.web.visiting import PASSWORD, document, text_of_pdf, write

TWINS, HEART = "6 × 120 mm guns, twin", "A <b>stout</b> heart"
SKARV, PAGE, SETTLE = "ships/no-skarv", "/ships/no-skarv/", "/ships/no-skarv/settle/"
WARNING = "The weapon list is incomplete: 2 lines of her armament are not settled."
PHALANX = "A(R)1 Mk15 Phalanx C"
INFOBOX = f"""{{{{Infobox ship|name=Skarv class|operators=Norway|type=Frigate|speed=30 kn|builder=Bergen Yard
|displacement=2,000 long tons standard|armament=
*1 × Mk 45 127 mm gun
*{TWINS}
*A stout heart}}}}"""


@pytest.fixture
def skarv(fleet):
    remarks = f"Unsettled: {TWINS}\nBuilt in Bergen.\nUnsettled: {HEART}"
    figures = {"standard_tons": 2000, "speed_kts": 30, "mounts": [PHALANX], "estimated": ["speed_kts"]}
    write("ships", name="Skarv", nation="no", type="FF", remarks=remarks, **figures)


def paste(who):
    return who.open("/add/").press("Read it", text=INFOBOX)


def reading(page, words):
    """Return the answer that picks the first question's reading with these words."""
    label = next(label for label in page.soup.select("[data-question] label") if words in label.get_text())
    return {"settle-0": label.input["value"]}


def mounts(reference=SKARV):
    return [(mount["count"], mount["barrels"]) for mount in document(reference)["mounts"]]


def unsettled():
    return document(SKARV)["derived"]["unsettled_lines"]


def test_her_page_quotes_the_lines_with_her_weapons(skarv, visitor):
    page = visitor.open(PAGE)
    assert (page.texts("#incomplete b"), page.texts("#incomplete q")) == ([WARNING], [TWINS, HEART])
    assert page.texts(".prose.text") == ["Built in Bergen."]
    assert visitor.open("/ships/us-spruance/").texts("#incomplete") == []


def test_so_does_a_ship_with_no_weapon_at_all(skarv, visitor):
    write("ships", key="no-skarv", mounts=[])
    assert visitor.open(PAGE).texts("#incomplete b") == [WARNING]


def test_her_sheet_a_pack_and_the_book_quote_each_line_once(skarv):
    write("forces", name="Patrol", units=[{"side": "Blue", "platform": SKARV}])
    for subjects in [(Reference(SKARV),), (Reference("forces/patrol"),), ()]:
        text = text_of_pdf(Reader(OPERATOR).print(PrintRequest(subjects=subjects)).content)
        assert f"{WARNING} “{TWINS}” “{HEART}”" in text
        assert (text.count(TWINS), text.count("Built in Bergen.")) == (1, 1)


def test_the_command_and_the_api_give_them(skarv, visitor):
    ship = {SKARV: document(SKARV)}
    shown = " ".join(" ".join(document_lines(SKARV, Reader().fetch_related(ship) | ship)).split())
    assert f'{PHALANX} Unsettled {WARNING} "{TWINS}" "{HEART}"' in shown
    assert shown.count(TWINS) == 1
    assert visitor.client.get(f"/api/v1/{SKARV}/").json()["derived"]["unsettled_lines"] == [TWINS, HEART]


def test_the_marks_survive_her_edit_form(skarv, editor):
    page = editor.open(f"{PAGE}edit/")
    page.press("Save", remarks=page.typed("remarks").replace("\n", "\r\n") + "\r\nSold in 1990.")
    assert (unsettled(), document(SKARV)["remarks"].endswith("heart\nSold in 1990.")) == (
        [TWINS, HEART],
        True,
    )


def test_the_gaps_page_leads_to_the_questions(skarv, editor):
    assert editor.open("/gaps/?level=warning").follow(WARNING).address == SETTLE


def test_an_editor_settles_them_as_one_change_however_often_it_is_sent(skarv, editor):
    page, before = editor.open(PAGE).follow("Settle these lines"), documents.stamp().change
    assert page.texts("[data-question] legend") == [TWINS, HEART]
    answers = reading(page, "3 mounts") | {"settle-1": "no-weapon"}
    assert [page.press("Save", answers).address for _ in range(2)] == [PAGE, PAGE]
    ship = document(SKARV)
    assert (mounts()[1:], ship["mounts"][0]["line"]) == ([(3, 2)], PHALANX)
    assert (ship["remarks"], ship["estimated"]) == ("Built in Bergen.", ["speed_kts", "mounts"])
    assert documents.stamp().change == before + 1


def test_a_typed_line_counts_without_its_tick_and_the_other_stays(skarv, editor):
    editor.open(SETTLE).press("Save", {"settle-0-typed": "F/A(2)2 Mk45\r\nA(2)1 Mk45"})
    assert (mounts()[1:], unsettled()) == ([(2, 2), (1, 2)], [HEART])
    assert document(SKARV)["estimated"] == ["speed_kts"]


@pytest.mark.parametrize("typed", ["A(8", ""])
def test_a_bad_line_saves_nothing(skarv, editor, typed):
    answers = {"settle-0": "typed", "settle-0-typed": typed, "settle-1": "no-weapon"}
    page = editor.open(SETTLE).press("Save", answers)
    assert (page.status, page.typed("settle-0-typed"), page.typed("settle-1")) == (400, typed, "no-weapon")
    assert page.error("settle-0")
    assert unsettled() == [TWINS, HEART]


def test_a_new_name_is_agreed_to_before_it_is_saved(skarv, editor):
    page = editor.open(SETTLE).press("Save", {"settle-0-typed": "F(4)1 Mk141 w/4 Harpon"})
    assert '"Harpon" would be a new missile. Did you mean Harpoon?' in page.text
    assert page.error("settle-0").endswith("Harpon would be a new missile. Did you mean Harpoon?")
    assert (document("missiles/harpon"), unsettled()) == (None, [TWINS, HEART])
    page.press("Save", new_system="Harpon")
    assert (document("missiles/harpon")["name"], unsettled()) == ("Harpon", [HEART])


def test_a_line_that_someone_else_settled_is_not_added_twice(skarv, editor, colleague):
    page = editor.open(SETTLE)
    colleague.open(SETTLE).press("Save", {"settle-0-typed": "F(2)3 Mk45"})
    page = page.press("Save", reading(page, "6 mounts") | {"settle-1": "no-weapon"})
    assert (page.status, f'"{TWINS}" is settled already.' in page.text, unsettled()) == (409, True, [HEART])
    page.press("Save")
    assert (mounts()[1:], unsettled()) == ([(3, 2)], [])


def test_other_edits_are_kept_and_one_of_her_weapons_is_pointed_out(skarv, editor):
    page = editor.open(SETTLE)
    write("ships", key="no-skarv", crew=99, remarks=f"Sold.\n{document(SKARV)['remarks']}")
    page.press("Save", {"settle-1": "no-weapon"})
    ship = document(SKARV)
    assert (ship["crew"], ship["remarks"]) == (99, f"Sold.\nUnsettled: {TWINS}\nBuilt in Bergen.")
    page = editor.open(SETTLE)
    write("ships", key="no-skarv", mounts=["F(2)3 Mk45"])
    page = page.press("Save", {"settle-0-typed": "F(2)3 Mk45"})
    assert (page.status, "Her weapons have changed" in page.text, mounts()) == (409, True, [(3, 2)])


def test_a_visitor_settles_a_saved_ship_only_for_a_sheet(skarv, visitor):
    assert visitor.open(SETTLE).address.startswith("/login/")
    page = visitor.open(PAGE).follow("settle them in the designer")
    assert WARNING in page.press("Print").text
    sheet = page.press("Print", reading(page, "3 mounts") | {"settle-1": "no-weapon"}).text
    assert ("Total mounts 4" in sheet, "incomplete" in sheet, unsettled()) == (True, False, [TWINS, HEART])


def test_an_articles_questions_come_first_and_she_is_not_called_ready(visitor):
    page = paste(visitor)
    assert page.texts("[data-question] legend") == [TWINS, "A stout heart"]
    assert page.source.index("data-question") < page.source.index('id="id_name"')
    assert (page.typed("settle-0"), page.texts("#incomplete b")) == ("", [WARNING])
    assert "ready to play" not in page.text
    assert WARNING in page.press("Print").text


def test_an_answer_survives_an_update_and_can_be_taken_back(visitor):
    first = paste(visitor)
    page = first.press("Update the", reading(first, "3 mounts")).press("Update the")
    assert (page.texts("#incomplete q"), page.typed("mounts")) == (["A stout heart"], first.typed("mounts"))
    assert "Mounts 4" in page.texts(".headline")[0]
    assert "Mounts 1" in page.press("Update the", {"settle-0": ""}).texts(".headline")[0]


def test_a_bad_answer_stops_the_printing(visitor):
    assert paste(visitor).press("Print", {"settle-0-typed": "A(8"}).error("settle-0")


def test_answers_survive_a_login(visitor, editor):
    page = paste(visitor)
    login = page.press("Save", reading(page, "3 mounts"))
    login.press("Log in", {"login-username": "ann", "login-password": PASSWORD})
    assert (mounts(), unsettled()) == ([(1, 1), (3, 2)], ["A stout heart"])


def test_another_answer_after_back_replaces_the_first(editor):
    page = paste(editor)
    page.press("Save", reading(page, "3 mounts"))
    assert page.press("Save", reading(page, "6 mounts")).address == PAGE
    assert (mounts(), unsettled()) == ([(1, 1), (6, 2)], ["A stout heart"])


def test_a_second_paste_settles_the_saved_ship(editor):
    paste(editor).press("Save")
    page = paste(editor)
    assert page.press("Save", reading(page, "3 mounts")).address == PAGE
    assert (mounts(), unsettled()) == ([(1, 1), (3, 2)], ["A stout heart"])


def test_a_name_typed_over_an_article_is_agreed_to_before_it_is_saved(editor):
    page = paste(editor).press("Save", sensors="SPS-4O J")
    assert page.texts(".new-systems label") == ["Add SPS-4O as a new radar. Did you mean SPS-40?"]
    assert document(SKARV) is None
    assert page.press("Save", new_system="SPS-4O").address == PAGE


def test_rows_that_were_not_used_are_listed_apart(visitor):
    page = paste(visitor)
    assert "Bergen Yard" in page.texts("#unused")[0]
    assert "Bergen Yard" not in page.texts(".differences")[0]


def test_the_articles_own_new_systems_are_named_and_need_no_tick(editor):
    page = editor.open("/add/").press("Read it", text=INFOBOX.replace("Mk 45 127 mm", "40 mm Fjell"))
    assert page.texts(".new-systems li") == ["Fjell 40mm , a new gun."]
    assert page.press("Save").address == PAGE


def test_warnings_stand_out_from_notices(visitor):
    page = visitor.open("/add/").press("Read it", text=INFOBOX.replace("30 kn", "brisk"))
    assert "brisk" in page.texts("#not-read")[0]
    page = page.press("Update the", submerged_speed_kts="20")
    assert any("Only a submarine" in text for text in page.texts("#preview p.warning"))
    assert any("Taken as combatant" in text for text in page.texts("#preview p.help"))


def test_leaving_a_line_out_is_no_conflict_with_a_known_ships_remarks(editor):
    write("ships", name="Skarv", nation="no", type="FF", mounts=[PHALANX], sensors=["SPS-40"], remarks="Old.")
    page = paste(editor).press("Save", {"settle-1": "no-weapon"})
    assert (page.status, len(mounts()), document(SKARV)["remarks"]) == (200, 1, "Old.")


def test_a_second_paste_adds_a_line_that_can_be_read_now(editor):
    write(
        "ships",
        name="Skarv",
        nation="no",
        type="FF",
        mounts=[PHALANX],
        remarks="Unsettled: 1 × Mk 45 127 mm gun",
    )
    paste(editor).press("Save")
    assert (mounts()[1:], unsettled()) == ([(1, 1)], [])


def test_a_line_that_is_settled_already_is_not_added_again_by_a_second_paste(editor):
    page = paste(editor)
    page.press("Save", reading(page, "3 mounts"))
    page = paste(editor)
    page = page.press("Save", reading(page, "6 mounts"))
    assert any("Nothing was saved" in text for text in page.texts("#faults"))
    assert mounts() == [(1, 1), (3, 2)]
