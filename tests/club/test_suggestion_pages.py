"""Suggesting and reviewing on the site."""

from annexes.models import Change
from suggestions.models import Suggestion
from tests.annexes.maintaining import add, document, edit, latest
from tests.club.people import Person

OSLO = "ships/no-oslo"


def suggest(member, reference=OSLO, **boxes):
    page = member.open(f"/{reference}/").follow("Suggest a correction")
    return page.press("Suggest it", **{"message": "From my book"} | boxes)


def test_the_queue_shows_figures_game_values_and_sheets_against_the_record_as_it_is_now(member, editor):
    start = latest()
    page = suggest(member, standard_tons="1750", source_title="Jane's 1988", source_page="412")
    assert (latest(), "Standard displacement 1,450 long tons 1,750 long tons" in page.text) == (start, True)
    assert editor.open("/").texts(".waiting-count") == ["1 waiting"]
    queue = editor.open("/suggestions/")
    # 57 and 67 points are 1,450 and 1,750 tons in the manual's example of a history.
    assert "Damage points derived 57 67" in queue.texts(".differences tr")
    assert "Source: Jane's 1988, page 412" in queue.text
    assert [text.partition(" (")[0] for text in queue.texts(".reprints a")] == ["Oslo", "Fjord"]
    edit(OSLO, standard_tons=1750)
    assert "Damage points derived 57 67" not in editor.open("/suggestions/").texts(".differences tr")


def test_a_weapons_correction_lists_its_carriers_and_a_remark_no_sheet_of_another(member, editor):
    suggest(member, "missiles/penguin", max_range_nm="18")
    suggest(member, "radars/drbv-22", aliases="Old faithful")
    first, second = editor.open("/suggestions/").texts(".reprints")
    assert ("Oslo" in first, "Storm" in first, second) == (True, False, "Sheets that would change: none.")


def test_sheets_past_the_limit_are_said_to_be_uncompared(member, editor, monkeypatch):
    monkeypatch.setattr("annexes.reading.reprints.MOST_LAID_OUT", 1)
    suggest(member, speed_kts="26")
    assert "1 more may change, and were not compared Fjord" in editor.open("/suggestions/").text


def test_the_member_sees_what_became_of_each(member, editor):
    suggest(member, speed_kts="26")
    suggest(member, crew="9")
    editor.open("/suggestions/").press("Accept").press("Decline", message="Too few <b>hands</b>")
    page = member.open("/suggestions/")
    assert page.texts(".suggestion h2 .tag") == ["declined", "accepted"]
    assert "Too few <b>hands</b>" in page.text
    assert "eve · suggested by kim" in page.follow(f"change {latest()}").text
    assert editor.open("/").texts(".waiting-count") == []


def test_a_refused_form_keeps_what_was_typed(member):
    page = suggest(member, crew="many", speed_kts="26", source_title="Jane's")
    assert (page.status, page.typed("speed_kts"), page.typed("source_title")) == (400, "26", "Jane's")
    assert "Reason" in page.press("Suggest it", crew="151", message="").error("message") + page.text
    assert "just what the catalog has" in suggest(member).text
    assert not Suggestion.objects.exists()


def test_a_form_that_was_open_during_an_edit_does_not_undo_it(member, editor):
    form = member.open(f"/{OSLO}/suggest/")
    edit(OSLO, crew=140)
    form.press("Suggest it", speed_kts="26", message="Trials")
    editor.open("/suggestions/").press("Accept")
    assert (document(OSLO)["crew"], document(OSLO)["speed_kts"]) == (140, 26)


def test_a_double_click_suggests_once_and_going_back_replaces_it(member):
    form = member.open(f"/{OSLO}/suggest/")
    for speed in ("26", "26", "27"):
        form.press("Suggest it", speed_kts=speed, message="Trials")
    assert list(Suggestion.objects.order_by("pk").values_list("status", flat=True)) == [
        "withdrawn",
        "waiting",
    ]


def test_amending_keeps_marks_and_cites_the_source_only_for_what_was_suggested(member, editor):
    suggest(
        member,
        speed_kts="26",
        standard_tons="1500",
        light_tons="1300",
        mark=["light_tons"],
        confirm=["crew"],
        source_title="Jane's",
    )
    form = editor.open("/suggestions/").follow("Amend")
    assert (form.typed("speed_kts"), form.typed("message")) == ("26", "From my book")
    form.press("Save and accept", standard_tons="1550")
    oslo, suggestion = document(OSLO), Suggestion.objects.get()
    assert (oslo["speed_kts"], oslo["standard_tons"], oslo["estimated"]) == (26, 1550, ["light_tons"])
    assert list(oslo["citations"]) == ["crew", "speed_kts"]
    assert (suggestion.is_amended, Change.objects.get(number=suggestion.change).suggested_by) == (True, "kim")


def test_a_conflict_has_no_accept_button_and_is_settled_in_the_form(member, editor):
    suggest(member, speed_kts="26")
    stale = editor.open("/suggestions/")
    edit(OSLO, speed_kts=27, crew=140)
    assert stale.press("Accept").status == 409
    queue = editor.open("/suggestions/")
    assert ("Speed 25 27 26" in queue.texts(".differences tr"), "Accept" in queue.texts("button")) == (
        True,
        False,
    )
    queue.follow("Amend").press("Save and accept")
    assert (document(OSLO)["speed_kts"], document(OSLO)["crew"], Suggestion.objects.get().is_amended) == (
        26,
        140,
        False,
    )


def test_a_weapon_that_the_catalog_lacks_comes_with_the_acceptance(member, editor):
    page = suggest(member, "ships/no-storm", mounts="F(1)1 Bofors 57mm/70 //1 Orion")
    page.press("Suggest it", stubs="yes")
    assert document("guns/bofors-57mm-70") is None
    editor.open("/suggestions/").press("Accept")
    [mount] = document("ships/no-storm")["mounts"]
    assert (mount["line"], document(mount["weapon"])["caliber_mm"]) == (
        "F(1)1 Bofors 57mm/70 //1 Orion C",
        57,
    )


def test_a_ship_from_an_infobox_is_just_what_an_editor_would_have_saved(member, editor, samples):
    def paste(person):
        return person.open("/add/").press("Read it", text=(samples / "skarv-pasted.txt").read_text("utf-8"))

    def added():
        return {name: document(name) for name in ("ships/no-skarv", "guns/fjell-40mm", "sonars/kikkert-3")}

    def revert():
        editor.open(f"/changes/{latest()}/").press("Revert").press("Confirm")

    paste(editor).press("Save to the catalog", crew="140")
    saved = added()
    for decide in (
        lambda queue: queue.press("Accept"),
        lambda queue: queue.follow("Amend").press("Save and accept"),
    ):
        revert()
        assert "waiting" in paste(member).press("Suggest it for the catalog", crew="140").text
        assert document("ships/no-skarv") is None
        decide(editor.open("/suggestions/"))
        assert added() == saved
    assert "Suggest a correction to that record" in paste(member).press("Suggest it for the catalog").text


def test_the_work_list_ranks_by_what_prints_a_figure_and_leads_to_its_box(member, editor):
    add("ships", "Hauk", nation="no", mounts=["F(1)2 Penguin", "Aft Pad(1)1 Lynx"])
    member.api.post("forces/", {"name": "Ambush", "units": ["Red: Hauk"]})
    page = member.open("/gaps/priorities/")
    # Oslo and Hauk carry Penguin, and the published Fjord has Oslo. Estimates come first among equals.
    rows = page.texts("tbody tr")
    assert rows[0].startswith("Penguin missile")
    ranked = [
        "Penguin missile Speed of Penguin 520 kts estimated 2 0 1",
        "Penguin missile Warhead of Penguin 120 kg estimated 2 0 1",
        "Penguin missile Role of Penguin SSM uncited 2 0 1",
        "Oslo ship Crew of Oslo 150 estimated 1 0 1",
    ]
    assert [row for row in rows if row in ranked] == ranked
    assert "Stingray torpedo Speed of Stingray 45 kts uncited 0 1 1" in page.texts("tbody tr")
    assert page.soup.select_one("tbody td a")["href"].startswith("/missiles/penguin/suggest/")
    link = editor.open("/gaps/priorities/?kind=estimated").soup.select_one("a[href$='#id_speed_kts']")["href"]
    back = editor.open(link.partition("#")[0]).press("Save", confirm=["speed_kts"])
    assert (back.address, "Speed of Penguin" in back.text) == ("/gaps/priorities/?kind=estimated", False)


def test_two_members_who_add_the_same_new_weapon_give_her_one(member, editor):
    for person in (member, Person("pat", "member")):
        suggest(person, "ships/no-storm", mounts="F(1)1 Bofors 57mm/70").press("Suggest it", stubs="yes")
    page = editor.open("/suggestions/").press("Accept")
    assert "The catalog has all of this already" in page.text
    page.press("Accept")
    assert len(document("ships/no-storm")["mounts"]) == 1


def test_adding_a_line_to_an_estimated_list_confirms_none_of_the_others(member, editor):
    edit(OSLO, estimated=["crew", "sensors"])
    suggest(member, sensors="DRBV-22\nTM-1226", confirm=["crew"], source_title="Jane's")
    queue = editor.open("/suggestions/")
    assert "It confirms this estimate: Crew 150." in queue.text
    queue.press("Accept")
    assert (document(OSLO)["estimated"], list(document(OSLO)["citations"])) == (["sensors"], ["crew"])


def test_the_member_sees_an_amendment_and_a_revert(member, editor):
    suggest(member, speed_kts="26")
    editor.open("/suggestions/").follow("Amend").press("Save and accept", speed_kts="28")
    page = member.open("/suggestions/")
    assert ("Speed 25 kts 28 kts" in page.texts("tr"), "reverted" in page.text) == (True, False)
    editor.open(f"/changes/{latest()}/").press("Revert").press("Confirm")
    assert "reverted or changed again" in member.open("/suggestions/").text
