"""Suggestions through the API: nothing changes until an editor accepts, and then it is an ordinary change."""

import pytest

from annexes.models import Change
from annexes.operations import backup, merging, releasing, reverting
from tests.annexes.maintaining import add, assert_compiled, document, edit, latest
from tests.club.people import Person
from tests.web.visiting import text_of_pdf

OSLO = "ships/no-oslo"
GUN, MISSILES, TUBES = "F(1)1 Mk33 76mm/50", "A(6)1 Box w/6 Penguin", "P/S(3)2 TT w/3 Stingray"


def accept(editor, number, **body):
    return editor.api.post(f"suggestions/{number}/accept/", body or None)


def test_accepting_is_one_change_that_credits_both_and_can_be_reverted(member, editor):
    before, start = document(OSLO), latest()
    number = member.suggest(
        OSLO, {"standard_tons": 1750}, "After her refit", source="Jane's 1988", page="412"
    )
    assert (latest(), document("sources/janes-1988")) == (start, None)
    assert member.api.read(f"suggestions/{number}/")["status"] == "waiting"

    answer = accept(editor, number).json()
    assert (answer["status"], answer["reviewer"], answer["change"], answer["amended"]) == (
        "accepted",
        "eve",
        start + 1,
        False,
    )
    change, oslo = Change.objects.get(number=start + 1), document(OSLO)
    assert (change.author, change.suggested_by, change.message) == ("eve", "kim", "After her refit")
    [source] = oslo["sources"]
    assert (oslo["standard_tons"], oslo["citations"]) == (
        1750,
        {"standard_tons": {"source": source, "page": "412"}},
    )
    assert (document(f"sources/{source}")["name"], oslo["mounts"], oslo["estimated"]) == (
        "Jane's 1988",
        before["mounts"],
        ["crew"],
    )
    assert_compiled()
    assert accept(editor, number).status_code == 409
    reverting.revert(start + 1)
    assert document(OSLO) == before


def test_edits_made_since_stay(member, editor):
    number = member.suggest(OSLO, {"speed_kts": 26, "sensors": ["DRBV-22", "TM-1226"]})
    edit(OSLO, crew=140, sensors=[])
    assert accept(editor, number).status_code == 200
    oslo = document(OSLO)
    assert (oslo["speed_kts"], oslo["crew"], [row["sensor"] for row in oslo["sensors"]]) == (
        26,
        140,
        ["radars/tm-1226"],
    )


def test_a_conflict_is_refused_until_an_amendment_settles_it(member, editor):
    number = member.suggest(OSLO, {"speed_kts": 26, "crew": 151}, source="Jane's")
    edit(OSLO, speed_kts=27)
    refusal = accept(editor, number)
    [error] = refusal.json()["errors"]
    assert (refusal.status_code, error["pointer"], document(OSLO)["crew"]) == (409, "#/record/speed_kts", 150)
    assert "now has 27" in error["detail"]
    assert accept(editor, number, record={"speed_kts": 26.5}).json()["amended"]
    oslo = document(OSLO)
    assert (oslo["speed_kts"], oslo["crew"], list(oslo["citations"])) == (26.5, 151, ["crew"])


@pytest.mark.parametrize(
    ("mounts", "source"),
    [([MISSILES, GUN], "janes"), ([GUN, TUBES], "friedman"), ([MISSILES, GUN, TUBES], None)],
)
def test_an_amended_list_is_cited_only_to_a_source_that_has_it(member, editor, mounts, source):
    conway, friedman = ({"mounts": {"source": add("sources", name).key}} for name in ("Conway", "Friedman"))
    edit(OSLO, mounts=[GUN], citations=conway)
    number = member.suggest(OSLO, {"mounts": [MISSILES, GUN]}, source="Jane's")
    edit(OSLO, mounts=[GUN, TUBES], citations=friedman)
    [error] = accept(editor, number).json()["errors"]
    assert (error["pointer"], "Citations" in error["detail"]) == ("#/record/mounts", True)
    assert accept(editor, number, record={"mounts": mounts}).status_code == 200
    oslo = document(OSLO)
    assert (len(oslo["mounts"]), oslo["citations"].get("mounts", {}).get("source")) == (len(mounts), source)


def test_confirming_an_estimate_never_vouches_for_a_later_one(member, editor):
    first, second = (member.suggest(OSLO, {"crew": 150}, source="Jane's") for _ in range(2))
    later = edit(OSLO, crew=160, estimated=["crew"])
    assert accept(editor, first).status_code == 409
    reverting.revert(later)
    assert accept(editor, second).status_code == 200
    assert (document(OSLO)["estimated"], list(document(OSLO)["citations"])) == ([], ["crew"])


def test_two_suggestions_share_a_new_source_and_one_that_is_done_already_writes_nothing(member, editor):
    numbers = [
        member.suggest(ship, {"speed_kts": 31}, source="Jane's") for ship in (OSLO, "ships/no-storm", OSLO)
    ]
    changes = [accept(editor, number).json()["change"] for number in numbers]
    assert (changes[2], document(OSLO)["sources"]) == (None, document("ships/no-storm")["sources"])


def test_followers_and_forces_follow_an_accepted_correction(member, editor):
    add("ships", "Bergen", based_on="Oslo")
    accept(editor, member.suggest(OSLO, {"speed_kts": 26}))
    accept(editor, member.suggest("aircraft/no-lynx", {"loadouts": ["Hunter: 2 Stingray"]}))
    assert (document("ships/no-bergen")["speed_kts"], document("forces/fjord")["units"][1]["loadout"]) == (
        26,
        "Hunter",
    )


def test_a_new_record_never_overwrites_one_that_came_meanwhile(member, editor):
    ship = {
        "name": "Sleipner",
        "nation": "no",
        "type": "FFL",
        "standard_tons": 600,
        "mounts": ["F(1)1 Mk33 76mm/50"],
    }
    first, second = member.suggest("ships", ship), member.suggest("ships", ship | {"standard_tons": 700})
    assert accept(editor, first).json()["key"] == "no-sleipner"
    assert accept(editor, second).status_code == 409
    assert document("ships/no-sleipner")["standard_tons"] == 600


def test_one_for_a_record_that_is_gone_can_only_be_declined(member, editor):
    number = member.suggest("missiles/terne", {"max_range_nm": 3})
    merging.merge_records("missiles/terne", "missiles/penguin")
    assert "deleted or merged" in accept(editor, number).json()["detail"]
    assert "deleted or merged" in editor.open("/suggestions/").text
    assert editor.api.post(f"suggestions/{number}/decline/", {}).status_code == 400
    editor.api.post(f"suggestions/{number}/decline/", {"message": "It was a duplicate"})
    assert member.api.read(f"suggestions/{number}/")["reply"] == "It was a duplicate"


@pytest.mark.parametrize(
    ("body", "status", "pointer"),
    [
        ({"record": {"crew": "many"}}, 400, "#/record/crew"),
        ({"record": {"crw": 1}}, 400, "#/record/crw"),
        ({"record": {"key": "no-storm", "crew": 1}}, 400, "#/record/key"),
        ({"record": {"speed_kts": 25}}, 400, "#/record"),
        ({"record": []}, 400, "#/record"),
        ({"message": " "}, 400, "#/message"),
        ({"message": "x" * 2001}, 400, "#/message"),
        ({"page": "12"}, 400, "#/source"),
        ({"collection": "boats"}, 400, "#/collection"),
        ({"key": None, "record": {"name": "Oslo", "nation": "no", "crew": 1}}, 400, "#/record/name"),
        ({"key": None, "collection": "forces", "record": {"name": "Mine"}}, 400, "#/record"),
        ({"key": "no-bergen"}, 404, None),
    ],
)
def test_a_bad_one_is_refused_and_says_where(member, body, status, pointer):
    usual = {"collection": "ships", "key": "no-oslo", "record": {"crew": 1}, "message": "Why"}
    refusal = member.api.post("suggestions/", usual | body)
    assert (refusal.status_code, refusal.json().get("errors", [{}])[0].get("pointer")) == (status, pointer)
    assert member.api.read("suggestions/")["count"] == 0


@pytest.mark.parametrize("limit", ["MOST_FROM_ONE", "MOST_WAITING"])
def test_only_so_many_wait(member, monkeypatch, limit):
    monkeypatch.setattr(f"suggestions.submitting.{limit}", 1)
    number, body = (
        member.suggest(OSLO, {"crew": 1}),
        {"collection": "ships", "key": "no-oslo", "record": {"crew": 2}, "message": "Why"},
    )
    assert "the limit" in member.api.post("suggestions/", body).json()["detail"]
    assert member.api.delete(f"suggestions/{number}/").status_code == 204
    assert member.api.post("suggestions/", body).status_code == 201


def test_one_has_a_size_limit(member):
    sides = [{"name": f"Side {number}", "orders": "å" * 10_000} for number in range(11)]
    body = {"collection": "forces", "key": "fjord", "record": {"sides": sides}, "message": "Why"}
    assert "200,000 bytes" in member.api.post("suggestions/", body).json()["detail"]


def test_a_member_sees_only_their_own_and_only_its_author_withdraws_one(member, editor):
    other = Person("pat", "member")
    mine, theirs = member.suggest(OSLO, {"crew": 1}), other.suggest(OSLO, {"crew": 2})
    listed = [
        [row["id"] for row in person.api.read("suggestions/")["results"]] for person in (member, editor)
    ]
    assert listed == [[mine], [mine, theirs]]
    assert [person.api.delete(f"suggestions/{theirs}/").status_code for person in (member, editor)] == [
        404,
        403,
    ]


def test_one_about_a_secret_force_is_as_secret(member, editor, administrator):
    member.api.post("forces/", {"name": "Ambush"})
    number = member.suggest("forces/ambush", {"published": True})
    assert (editor.api.read("suggestions/")["count"], accept(editor, number).status_code) == (0, 404)
    assert editor.open("/").texts(".waiting-count") == []
    assert accept(administrator, number).status_code == 200
    assert (document("forces/ambush")["published"], editor.api.read("suggestions/")["count"]) == (True, 0)


def test_a_members_secret_source_is_cited_by_its_title(member, editor):
    member.open("/new/forces/").press("Save", name="Ambush", sources="My notes")
    accept(editor, member.suggest(OSLO, {"crew": 151}, source="My notes"))
    [key] = document(OSLO)["sources"]
    assert (key, document(f"sources/{key}")["name"]) == ("my-notes-2", "My notes")


def test_errata_credit_whoever_found_an_error_that_stands(member, editor, visitor, annex):
    releasing.create_release("first")
    accept(editor, member.suggest(OSLO, {"speed_kts": 26}, source="Jane's"))
    reverting.revert(
        accept(editor, Person("pat", "member").suggest(OSLO, {"standard_tons": 1500})).json()["change"]
    )
    assert annex("diff", "first", "--json").json["found_by"] == {OSLO: ["kim"]}
    pdf = text_of_pdf(visitor.client.get("/errata.pdf").content)
    for text in (visitor.open("/errata/").text, pdf, " ".join(annex("diff", "first").out.split())):
        assert "Errors found by kim: Oslo" in text.replace("by:", "by")
    assert "by eve, suggested by kim" in annex("history", "Oslo").out


def test_a_backup_keeps_suggestions_roles_and_owners(transactional_db, member, editor, tmp_path):
    member.api.post("forces/", {"name": "Ambush"})
    number = member.suggest(OSLO, {"crew": 151})
    assert editor.api.keys("forces/") == ["fjord"]
    backup.backup(tmp_path / "club.zip")
    backup.restore(tmp_path / "club.zip", replace=True)
    assert (member.api.keys("forces/"), editor.api.keys("forces/")) == (["ambush", "fjord"], ["fjord"])
    assert [accept(person, number).status_code for person in (member, editor)] == [403, 200]
    assert document(OSLO)["crew"] == 151


def test_an_amendment_is_read_as_a_patch_is(member, editor):
    amendments = {"mounts": ["F(1)1 Mk33 76mm/50"], "sensors": None, "type": "SSN"}
    edit("ships/no-storm", estimated=["standard_tons"])
    answer = accept(editor, member.suggest("ships/no-storm", {"speed_kts": 26}), record=amendments)
    assert answer.status_code == 200, answer.content
    storm = document("ships/no-storm")
    assert (storm["speed_kts"], len(storm["mounts"]), storm["sensors"]) == (26, 1, [])
    assert (storm["category"], storm["estimated"]) == ("submarine", ["standard_tons"])


@pytest.mark.parametrize("where", ["site", "api"])
def test_a_figure_that_is_put_back_keeps_the_catalogs_citation_and_mark(member, editor, where):
    number = member.suggest(OSLO, {"speed_kts": 26, "crew": 151, "standard_tons": 1500}, source="Jane's")
    cited = {"source": add("sources", "Conway").key, "page": "9"}
    edit(OSLO, speed_kts=27, citations={"speed_kts": cited})
    if where == "site":
        editor.open(f"/suggestions/{number}/amend/").press("Save and accept", speed_kts="27", crew="150")
    else:
        accept(editor, number, record={"speed_kts": 27, "crew": 150})
    oslo = document(OSLO)
    assert (oslo["standard_tons"], oslo["citations"]["speed_kts"], oslo["estimated"]) == (
        1500,
        cited,
        ["crew"],
    )
    assert list(oslo["citations"]) == ["speed_kts", "standard_tons"]


def test_one_that_its_author_no_longer_sees_does_not_count_against_them(member, monkeypatch):
    monkeypatch.setattr("suggestions.submitting.MOST_FROM_ONE", 1)
    member.suggest("forces/fjord", {"seed": 4})
    edit("forces/fjord", published=False)
    assert member.suggest(OSLO, {"crew": 1})
