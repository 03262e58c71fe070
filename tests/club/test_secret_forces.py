"""A secret force is for its owner, those whom it is shared with, and administrators."""

import re
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annexes.drafts import Draft
from annexes.notation.export_marks import format_revision
from annexes.operations import releasing
from annexes.writing import apply
from tests.annexes.maintaining import add, document, edit, latest
from tests.club.people import Person
from tests.secrecy import sweeping

KEY, SOURCE = "operation-zebrafish", "sealed-quokka-papers"
FORCE = f"forces/{KEY}"
TELLTALES = re.compile("zebrafish|narvik|quokka", re.IGNORECASE)
UNITS = ['Narvik: Storm "Quokka"', "Narvik: Oslo", "Narvik: Lynx w/ASW aboard Oslo"]


def build(referee):
    typed = {"sides.name": ["Narvik"], "sides.orders": ["Strike at Narvik"]}
    referee.open("/new/forces/").press(
        "Save", typed, name="Operation Zebrafish", sources="Sealed Quokka papers"
    )
    assert referee.api.patch(f"{FORCE}/", {"units": UNITS}).status_code == 200
    return referee


@pytest.fixture
def referee(member):
    return build(member)


def sees(person, key=KEY):
    """Return True if the force is in the person's list and at its address, and False if in neither."""
    is_listed = key in person.api.keys("forces/")
    assert person.client.get(f"/forces/{key}/").status_code == (200 if is_listed else 404)
    return is_listed


def text_of(response):
    return f"{response.headers} {response.content.decode()}"


def leaks(texts):
    return {place: found[0] for place, text in texts.items() if (found := TELLTALES.search(text))}


def test_who_sees_it(referee, editor, administrator):
    friend = Person("pat", "reader")
    assert [sees(person) for person in (referee, administrator, editor, friend)] == [True, True, False, False]
    page = referee.open(f"/{FORCE}/").follow("Share").press("Save", shared_with=[friend.user.pk])
    assert "Only you (its owner), pat and administrators can see this force." in page.text
    assert [sees(friend), sees(editor), SOURCE in friend.api.keys("sources/")] == [True, False, True]
    page.follow("Share").press("Save", shared_with=[])
    assert [sees(friend), SOURCE in friend.api.keys("sources/")] == [False, False]


@pytest.mark.parametrize("role", ["member", "editor"])
def test_no_page_or_route_tells_an_outsider(catalog, settings, role):
    settings.ANNEX_RATES = {"login": 10**6, "costly": 10**6}
    releasing.create_release("before")
    referee, outsider = build(Person("ref", "editor")), Person("pat", role)
    referee.suggest(FORCE, {"seed": 4}, "For Narvik")
    assert referee.api.patch("ships/no-storm/?message=For Zebrafish", {"crew": 20}).status_code == 200
    assert (
        outsider.api.post("forces/", {"name": "Exercise Marlin", "units": ["Red: Storm"]}).status_code == 201
    )
    answers = sweeping.sweep(outsider.client)
    for address in ("/workbook.xlsx?secret=yes", "/errata.pdf?secret=yes", "/gaps/?level=gap"):
        answers[address] = sweeping.text_of(outsider.client.get(address).getvalue())
    assert leaks(answers) == {}
    assert all(
        "Marlin" in answers[address]
        for address in ("/forces/", "/api/v1/dump.json", "/workbook.xlsx?secret=yes")
    )


def test_the_feed_and_its_etag_are_each_accounts_own(referee, editor):
    def feed(since):
        changes = editor.api.read("changes/", since=since)["results"]
        return {entry["key"] for change in changes for entry in change["documents"]}

    assert feed(latest() - 2) == set()
    tag = editor.api.get("forces/")["ETag"]
    assert referee.api.get("forces/", headers={"If-None-Match": tag}).status_code == 200
    referee.share(FORCE, editor)
    assert feed(latest() - 1) == {KEY, SOURCE}
    assert editor.api.get("forces/", headers={"If-None-Match": tag}).status_code == 200


def test_a_force_with_no_owner_is_for_editors_until_it_is_given_one(member, editor, administrator):
    add("forces", "Ambush")
    assert [sees(editor, "ambush"), sees(member, "ambush")] == [True, False]
    editor.open("/forces/ambush/share/", 403)
    administrator.open("/forces/ambush/share/").press("Save", owner=member.user.pk)
    assert [sees(editor, "ambush"), sees(member, "ambush")] == [False, True]


def test_deleting_its_owner_does_not_open_it_to_editors(referee, editor, administrator):
    referee.user.delete()
    assert [sees(editor), sees(administrator)] == [False, True]


def test_a_refused_delete_does_not_name_it(referee, editor):
    refusal = editor.api.delete("ships/no-storm/")
    assert (refusal.status_code, refusal.json()["users"]) == (409, [])
    assert (
        refusal.json()["detail"]
        == "ships/no-storm cannot be deleted: it is used by a force that you may not see."
    )
    assert editor.api.delete("aircraft/no-lynx/").json()["users"] == ["forces/fjord"]
    page = editor.open("/ships/no-storm/delete/").press("Delete")
    assert (page.status, "a force that you may not see" in page.text, leaks({"": page.source})) == (
        409,
        True,
        {},
    )


def test_nor_does_a_refused_merge_or_edit(referee, editor):
    add("aircraft", "Wasp", nation="no")
    merge = editor.open("/aircraft/no-lynx/merge/").press("Show", into="Wasp")
    patch = editor.api.patch("aircraft/no-lynx/", {"loadouts": []})
    assert (merge.status, patch.status_code) == (400, 400)
    for text in (merge.source, text_of(patch)):
        assert ("a force that you may not see" in text, "fjord" in text.lower(), leaks({"": text})) == (
            True,
            True,
            {},
        )


def test_a_merge_reaches_it_unseen_and_only_its_author_or_an_administrator_reverts_that(referee, editor):
    preview = editor.open("/ships/no-storm/merge/").press("Show", into="Oslo")
    pages = [preview, preview.press("Merge")]
    assert document(FORCE)["units"][0]["platform"] == "ships/no-oslo"
    address = f"/changes/{latest()}/"
    pages.append(Person("bob", "editor").open(address).press("Revert"))
    assert (pages[-1].status, "An administrator can revert it" in pages[-1].text) == (409, True)
    pages.append(editor.open(address).press("Revert"))
    pages.append(pages[-1].press("Confirm"))
    assert document(FORCE)["units"][0]["platform"] == "ships/no-storm"
    assert leaks({number: page.source for number, page in enumerate(pages)}) == {}
    assert (sees(referee), sees(editor)) == (True, False)


def test_a_batch_does_not_list_the_forces_that_it_recompiles(referee, editor):
    operation = {"action": "update", "collection": "ships", "key": "no-storm", "record": {"name": "Glimt"}}
    operations = [
        operation,
        {
            **operation,
            "collection": "aircraft",
            "key": "no-lynx",
            "record": {"loadouts": ["Hunt: 2 Stingray"]},
        },
    ]
    report = editor.api.post("batch/?dry_run=true", {"operations": operations})
    assert (report.status_code, "fjord" in text_of(report), leaks({"": text_of(report)})) == (200, True, {})


def test_an_outsiders_write_never_finds_it(referee, editor):
    before = document(FORCE)
    assert editor.api.post("games/", {"force": KEY}).status_code == 404
    assert editor.api.patch("ships/no-oslo/", {"sources": [SOURCE]}).status_code == 400
    listing = b"Operation Zebrafish\nAnnex: forces\nSources: Sealed Quokka papers\nSide: Red\nOslo\n"
    imported = editor.api.post(
        "import/", {"file": SimpleUploadedFile("mine.txt", listing)}, format="multipart"
    )
    assert imported.json()["records"] == [f"{FORCE}-2"]
    assert document(f"{FORCE}-2")["sources"] == [f"{SOURCE}-2"]
    assert editor.api.post("forces/", {"key": KEY, "name": "Mine"}).status_code == 400
    assert {
        editor.api.generic(method, f"{FORCE}/", "{}", "application/json").status_code
        for method in ("PUT", "PATCH", "DELETE")
    } == {404}
    assert document(FORCE) == before


def test_a_slip_for_its_key_or_its_source_draws_no_hint(referee, editor):
    table = SimpleUploadedFile("forces.csv", f"Key,Seed\n{KEY[:-1]},4\n".encode())
    answers = {
        "key": editor.api.post("import/?annex=forces", {"file": table}, format="multipart"),
        "source": editor.api.patch("ships/no-oslo/", {"sources": ["Sealed Quokk papers"]}),
    }
    assert {answer.status_code for answer in answers.values()} == {400}
    assert leaks({name: text_of(answer) for name, answer in answers.items()}) == {}


def test_the_name_of_a_deleted_one_does_not_bring_its_history(referee, editor, administrator):
    assert referee.api.delete(f"{FORCE}/").status_code == 204
    deletion = latest()
    assert editor.api.post("forces/", {"name": "Operation Zebrafish"}).json()["key"] == f"{KEY}-2"
    administrator.open(f"/changes/{deletion}/").press("Revert").press("Confirm")
    assert (sees(referee), sees(editor)) == (True, False)


def test_a_member_changes_only_their_own_unpublished_forces(referee):
    friend = Person("pat", "member")
    referee.share(FORCE, friend)
    for person, reference in [(friend, FORCE), (referee, "forces/fjord")]:
        assert person.api.patch(f"{reference}/", {"seed": 9}).status_code == 403
        assert person.api.delete(f"{reference}/").status_code == 403
        person.open(f"/{reference}/edit/", 403)
        person.open(f"/{reference}/share/", 403)
    assert "needs another name" in referee.open("/new/forces/").press("Save", name="Fjord", seed="9").text
    assert referee.api.post("forces/", {"name": "Open", "published": True}).status_code == 403
    assert friend.open("/forces/fjord/copy/").press("Save").address == "/forces/fjord-copy/"
    assert friend.api.post("games/", {"force": KEY}).status_code == 201
    assert document(FORCE)["seed"] != 9


def test_publishing_a_members_force_takes_an_editor(referee, editor, visitor):
    assert "Only an editor can publish" in referee.open(f"/{FORCE}/edit/").press(
        "Save", published="yes"
    ).error("published")
    assert "share it with an editor" in referee.open(f"/{FORCE}/").text
    referee.share(FORCE, editor)
    editor.open(f"/{FORCE}/").press("Publish")
    visitor.open(f"/{FORCE}/")
    assert referee.api.patch(f"{FORCE}/", {"seed": 9}).status_code == 403


def test_its_drafts_stay_secret_from_other_editors_once_it_is_published(referee, editor):
    draft = editor.api.read("")["epoch"], latest()
    published = edit(FORCE, published=True, sides=[{"name": "Narvik", "orders": "Patrol"}])
    form = editor.open(f"/{FORCE}/edit/")
    old_version = format_revision(*draft)
    pages = [
        editor.open(f"/{FORCE}/history/"),
        editor.open(f"/changes/{published}/").press("Revert"),
        form.press("Save", {"sides.orders": ["Wait", ""]}, version=old_version),
    ]
    assert [page.status for page in pages] == [200, 409, 409]
    assert ["Strike" in page.source for page in pages] == [False] * 3
    assert "Strike" in referee.open(f"/{FORCE}/history/").text


def test_an_editor_who_withdraws_anothers_force_no_longer_sees_it(referee, editor):
    edit(FORCE, published=True)
    assert editor.api.patch(f"{FORCE}/", {"published": False}).status_code == 200
    edit(FORCE, published=True)
    page = editor.open(f"/{FORCE}/edit/").press("Save", published="no")
    assert (page.address, "no longer see it" in page.text, sees(referee)) == ("/forces/", True, True)


def test_ones_own_message_is_never_withheld(referee, editor, visitor):
    change = editor.api.patch("ships/no-oslo/?message=Is it Operation Zebrafish?", {"crew": 9})[
        "Annex-Change"
    ]
    assert ["Zebrafish" in person.open(f"/changes/{change}/").text for person in (editor, visitor)] == [
        True,
        False,
    ]


def test_an_editor_cannot_publish_it_again_by_reverting_their_withdrawal(referee, editor):
    edit(FORCE, published=True)
    withdrawal = {"action": "update", "collection": "forces", "key": KEY, "record": {"published": False}}
    correction = {"action": "update", "collection": "ships", "key": "no-storm", "record": {"crew": 19}}
    change = editor.api.post("batch/", {"operations": [withdrawal, correction]}).json()["change"]
    assert editor.open(f"/changes/{change}/").press("Revert").status == 409


def test_an_import_is_never_merged_from_one_of_its_secret_drafts(referee, editor):
    draft = format_revision(editor.api.read("")["epoch"], latest())
    edit(FORCE, published=True, sides=[{"name": "Red", "orders": "Patrol"}], units=["Red: Oslo"])
    for revision, options in product([draft, "rev 0123456789ab:7"], ["", "&overwrite=true"]):
        table = f"Key,Revision,Published,Units\n{KEY},{revision},yes,Red: Storm\n"
        upload = {"file": SimpleUploadedFile("forces.csv", table.encode())}
        answer = editor.api.post(f"import/?annex=forces&dry_run=true{options}", upload, format="multipart")
        assert answer.status_code == (200 if options else 400)
        assert "Narvik" not in text_of(answer)


def test_a_member_does_not_take_over_a_deleted_forces_key(member, editor, visitor):
    releasing.create_release("first")
    assert editor.api.delete("forces/fjord/").status_code == 204
    assert member.api.post("forces/", {"name": "Fjord"}).json()["key"] == "fjord-2"
    visitor.open("/forces/fjord/?release=first")
    assert editor.api.post("forces/", {"name": "Fjord"}).json()["key"] == "fjord"


def test_nor_does_an_editor_whom_it_was_shared_with(referee, editor):
    referee.share(FORCE, editor)
    assert editor.api.delete(f"{FORCE}/").status_code == 204
    assert editor.api.post("forces/", {"name": "Operation Zebrafish"}).json()["key"] == f"{KEY}-2"


def test_a_suggestion_is_not_stopped_by_it_until_the_review(referee, editor):
    assert editor.api.delete("forces/fjord/").status_code == 204
    Person("pat", "member").suggest("aircraft/no-lynx", {"loadouts": []})
    queue = editor.open("/suggestions/")
    assert ("a force that you may not see" in queue.text, leaks({"": queue.source})) == (True, {})


@pytest.mark.parametrize("amendment", [None, {"record": {"speed_kts": 26}}])
def test_accepting_a_suggestion_never_publishes_its_source(referee, administrator, visitor, amendment):
    number = Person("pat", "member").suggest("ships/no-oslo", {"crew": 9}, source="Sealed Quokka papers")
    assert administrator.api.post(f"suggestions/{number}/accept/", amendment).status_code == 200
    assert document("ships/no-oslo")["citations"]["crew"]["source"] == f"{SOURCE}-2"
    visitor.open(f"/sources/{SOURCE}/", 404)


def test_the_sources_of_a_force_from_the_command_line_go_to_its_new_owner(member, editor, administrator):
    apply([Draft("sources", {"name": "Notes"}), Draft("forces", {"name": "Ambush", "sources": ["Notes"]})])
    administrator.open("/forces/ambush/share/").press("Save", owner=member.user.pk)
    assert member.api.delete("forces/ambush/").status_code == 204
    assert ["notes" in person.api.keys("sources/") for person in (member, editor)] == [True, False]


def test_a_word_of_its_name_hides_only_the_messages_of_those_who_knew_of_it(
    member, editor, administrator, visitor
):
    def write(person):
        return person.api.patch("ships/no-oslo/?message=Before the battle", {"crew": latest() + 1})[
            "Annex-Change"
        ]

    changes = {"before it": write(administrator)}
    member.api.post("forces/", {"name": "Battle of Narvik"})
    changes |= {"an outsider": write(editor), "an administrator": write(administrator)}
    member.share("forces/battle-of-narvik", editor)
    changes["shared"] = write(editor)
    member.share("forces/battle-of-narvik")
    number = member.suggest("ships/no-oslo", {"crew": 1}, "After the battle")
    changes["a suggestion"] = administrator.api.post(f"suggestions/{number}/accept/").json()["change"]
    hidden = [
        name for name, change in changes.items() if "battle" not in visitor.open(f"/changes/{change}/").text
    ]
    assert hidden == ["an administrator", "shared"]


@pytest.mark.parametrize(
    ("box", "name", "is_shown"),
    [
        ("name", "Sea", True),
        ("name", "Baltic Dash", True),
        ("sources", "Jane's", True),
        ("name", "Red Dawn", False),
    ],
)
def test_an_everyday_name_spares_the_messages_that_others_wrote_before_it(
    member, editor, visitor, box, name, is_shown
):
    def write(crew):
        return editor.api.patch(f"ships/no-oslo/?message=As in {name}", {"crew": crew})["Annex-Change"]

    apply(delete=[add("forces", "Baltic Dash", published=True)])
    before = write(1)
    member.open("/new/forces/").press("Save", **{"name": "Plan", box: name})
    pages = [visitor.open(f"/changes/{change}/").text for change in (before, write(2))]
    assert ["As in" in page for page in pages] == [is_shown, False]


def test_a_reason_that_names_it_is_refused(referee):
    body = {
        "collection": "ships",
        "key": "no-oslo",
        "record": {"crew": 9},
        "message": "For operation zebrafish",
    }
    assert referee.api.post("suggestions/", body).json()["errors"][0]["pointer"] == "#/message"
    assert "only administrators" in referee.open(f"/{FORCE}/suggest/").text
