"""A form that comes back after its save, or after a new login, loses nothing."""

import threading

import pytest
from django.contrib.sessions.models import Session

from annexes import shares
from annexes.writing import apply
from tests.web.visiting import PASSWORD, Page, document, write

KIDD, SKARV = "ships/us-kidd", "ships/no-skarv"
LOGIN = {"login-username": "ann", "login-password": PASSWORD}
NEW, COPY, DESIGN, PASTE = "/new/ships/", "/ships/us-spruance/copy/", "/designer/?from=Spruance", "/add/"


@pytest.fixture
def paste(samples):
    text = (samples / "skarv-pasted.txt").read_text("utf-8")
    return lambda who: who.open("/add/").press("Read it", text=text)


@pytest.fixture(params=[NEW, COPY, DESIGN, PASTE])
def save(request, editor, paste):
    """Return a function that presses Save on one and the same copy of a form for a new ship."""
    page = paste(editor) if request.param == PASTE else editor.open(request.param)
    return lambda **typed: page.press("Save", {"name": "Kidd", "nation": "us", "crew": "300"} | typed)


def only_on(*forms):
    """Try a test on these forms alone: one for a record, and one of the designer's."""
    return pytest.mark.parametrize("save", forms, indirect=True)


def test_a_second_save_is_an_edit_and_anothers_edit_stands(save):
    save(speed_kts="30")
    write("ships", key="us-kidd", speed_kts=28)
    theirs = document(KIDD)
    saved = save(speed_kts="30", crew="340")
    assert (saved.address, "Saved as change" in saved.text) == ("/ships/us-kidd/", True)
    assert document(KIDD) == theirs | {"crew": 340}
    save(speed_kts="30")
    assert document(KIDD)["crew"] == 300


def test_a_second_save_asks_about_a_figure_that_another_changed(save):
    save()
    write("ships", key="us-kidd", crew=320)
    asked = save(crew="340")
    assert (asked.status, asked.texts(".differences tr")[1:]) == (409, ["Crew 300 320 340"])
    assert document(KIDD)["crew"] == 320
    asked.press("Save")
    assert document(KIDD)["crew"] == 340


@only_on(COPY, DESIGN)
def test_a_line_that_was_stored_in_another_spelling_is_corrected_in_place(save):
    save(mounts="F(1)1 mk45 127mm/54\nP/S(4)2 Mk141 w/4 harpoon")
    save(mounts="F(1)1 mk45 127mm/54\nP/S(4)2 Mk141 w/2 harpoon")
    lines = [mount["line"] for mount in document(KIDD)["mounts"]]
    assert lines == ["F(1)1 Mk45 127mm/54 C", "P/S(4)2 Mk141 w/2 Harpoon D"]


def test_a_bad_line_in_a_second_save_does_not_cost_anothers_line(editor):
    gun, missiles = "F(1)1 Mk45 127mm/54 C", "P/S(4)2 Mk141 w/4 Harpoon D"
    page, typed = editor.open("/new/ships/"), {"name": "Kidd", "nation": "us"}
    page.press("Save", typed, mounts=gun)
    write("ships", key="us-kidd", mounts=[gun, missiles])
    refused = page.press("Save", typed, mounts=f"F(1)2 Mk99 Blunderbuss C\n{gun}")
    refused.press(
        "Save", mounts=refused.typed("mounts").replace("F(1)2 Mk99 Blunderbuss", "A(1)1 Mk45 127mm/54")
    )
    assert {mount["line"] for mount in document(KIDD)["mounts"]} == {gun, missiles, "A(1)1 Mk45 127mm/54 C"}


def test_a_mistake_in_a_second_save_loses_nothing(save):
    save()
    refused = save(crew="many", speed_kts="27")
    assert (refused.status, refused.typed("crew")) == (400, "many")
    refused.press("Save", crew="340")
    assert (document(KIDD)["crew"], document(KIDD)["speed_kts"]) == (340, 27)


@pytest.mark.parametrize(
    ("button", "names"), [("Correct Kidd", ["Scott", None]), ("Save a new ship", ["Kidd", "Scott"])]
)
@only_on(NEW, PASTE)
def test_another_name_is_a_correction_or_a_sister_as_the_editor_says(save, button, names):
    save()
    save(name="Scott").press(button)
    assert [(document(reference) or {}).get("name") for reference in (KIDD, "ships/us-scott")] == names


def test_a_second_save_does_not_undo_a_deletion_unasked(save):
    save()
    apply(delete=[KIDD])
    asked = save(crew="340")
    assert (asked.status, document(KIDD)) == (409, None)
    asked.press("Save a new ship")
    assert document(KIDD)["crew"] == 340


def test_a_second_save_changes_only_the_marks_that_were_retyped(editor):
    page, typed = editor.open("/new/radars/"), {"name": "AWS-9", "large_nm": "90", "small_nm": "40"}
    page.press("Save", typed, mark=["large_nm"])
    page.press("Save", typed, mark=["small_nm"])
    assert document("radars/aws-9")["estimated"] == ["small_nm"]
    write("radars", key="aws-9", estimated=[])
    page.press("Save", typed, mark=["small_nm"], large_nm="95")
    assert document("radars/aws-9")["estimated"] == []


def test_a_pack_is_saved_again_as_the_same_force(editor):
    page = editor.open("/print/pack/?pick=Spruance&pick=Foxtrot")
    page.press("Save as a force")
    write("forces", key="game-night", remarks="Bring dice.")
    page.press("Save as a force", {"units.count": ["2", *page.typed("units.count")[1:]]})
    force = document("forces/game-night")
    assert ([unit["count"] for unit in force["units"]], force["remarks"]) == ([2, 1], "Bring dice.")


def test_a_form_that_was_drawn_again_is_still_the_same_copy(editor):
    page = editor.open("/designer/")
    page.press("Save", name="Kidd")
    page.press("Add the line", {"name": "Kidd", "line-weapon": "Mk45 127mm/54"}).press("Save")
    assert [mount["weapon"] for mount in document(KIDD)["mounts"]] == ["guns/mk45-127mm-54"]


def test_a_save_that_needed_a_login_is_remembered_without_the_password(visitor, editor):
    page = visitor.open("/designer/")
    page.press("Save", name="Kidd").press("Log in", LOGIN)
    page.press("Save", name="Kidd", crew="340").press("Send it again")
    assert document(KIDD)["crew"] == 340
    form = editor.open("/ships/us-kidd/edit/")
    editor.client.cookies.pop("sessionid")
    form.press("Save", crew="350").press("Log in", LOGIN)
    sessions = [str(row.get_decoded()) for row in Session.objects.all()]
    assert sessions
    assert not [session for session in sessions if PASSWORD in session]


def test_a_class_that_is_pasted_again_shows_every_difference(editor, paste):
    paste(editor).press("Save", crew="140", speed_kts="31")
    page = paste(editor)
    assert [text.partition(":")[0] for text in page.texts("#twin li")] == ["Speed", "Crew"]
    said = page.press("Save").text
    assert ("Crew stays 140." in said, "Speed stays 31." in said) == (True, True)


def test_a_correction_to_a_class_that_the_catalog_has_is_saved(editor, paste):
    paste(editor).press("Save")
    write("ships", key="no-skarv", speed_kts=31)
    said = paste(editor).press("Save", crew="140").text
    assert (document(SKARV)["crew"], document(SKARV)["speed_kts"]) == (140, 31)
    assert ("Nothing differed" in said, "Crew stays" in said) == (False, False)
    asked = paste(editor).press("Save", speed_kts="33")
    assert (asked.status, document(SKARV)["speed_kts"]) == (409, 31)
    asked.press("Save")
    assert (document(SKARV)["crew"], document(SKARV)["speed_kts"]) == (140, 33)


def test_a_second_save_of_an_article_does_not_replace_what_the_catalog_had(editor, paste):
    write("ships", name="Skarv", nation="no", crew=99)
    page = paste(editor)
    page.press("Save")
    assert (page.press("Save", crew="140").status, document(SKARV)["crew"]) == (409, 99)


def log_in_again(visitor):
    visitor.open("/login/").press("Log in", username="ann", password=PASSWORD)


def test_a_form_outlives_a_login_in_another_tab(editor):
    form = editor.open("/ships/us-spruance/edit/")
    log_in_again(editor)
    asked = form.press("Save", crew="340", remarks='One "line"\nand <b>another</b>')
    assert (asked.status, document("ships/us-spruance")["crew"] == 340) == (403, False)
    asked.press("Send it again")
    ship = document("ships/us-spruance")
    assert (ship["crew"], ship["remarks"]) == (340, 'One "line"\nand <b>another</b>')


def test_a_form_outlives_the_loss_of_every_cookie(editor):
    form = editor.open("/new/radars/")
    editor.client.cookies.clear()
    form.press("Save", name="AWS-9").press("Send it again").press("Log in", LOGIN)
    assert document("radars/aws-9")


def test_a_password_is_never_put_in_a_page(editor):
    form = editor.open("/password/")
    log_in_again(editor)
    assert PASSWORD not in form.press("Change", old_password=PASSWORD).source


@pytest.mark.parametrize("headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {}])
def test_a_form_from_another_site_is_not_offered_again(editor, headers):
    address, sent = "/ships/us-spruance/edit/", {"csrfmiddlewaretoken": "a" * 64, "crew": "1"}
    response = editor.client.post(address, sent, headers=headers, follow=True)
    assert (response.status_code, Page(editor, response, address).soup.main.form) == (403, None)


def test_only_printing_needs_a_printing_share(editor, paste, monkeypatch):
    monkeypatch.setitem(shares._free, "printing", threading.Semaphore(0))
    assert editor.open("/designer/").press("Update the").status == 200
    page = paste(editor)
    assert page.press("Print").status == 503
    assert page.press("Save").address == "/ships/no-skarv/"


def test_reading_an_article_and_drawing_a_design_are_rate_limited(visitor, paste, settings, monkeypatch):
    monkeypatch.setattr("annexes.rate_limits.WINDOW_SECONDS", 10**10)
    settings.ANNEX_RATES = settings.ANNEX_RATES | {"costly": 1}
    assert [paste(visitor).status, paste(visitor).status] == [200, 429]
    visitor.open("/designer/", 429)
    visitor.open("/add/")
