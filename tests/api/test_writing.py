import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annexes.models import Change
from annexes.operations import merging
from annexes.problems import Busy
from annexes.store import documents

KNOX = {"name": "Knox", "nation": "us", "standard_tons": 3011, "speed_kts": 27}
SPRUANCE = "ships/us-spruance/"


def test_create(editor, problem):
    response = editor.post("ships/?message=From the book", KNOX)
    assert (response.status_code, response["Location"]) == (201, "http://testserver/api/v1/ships/us-knox/")
    assert response.json()["derived"]["breakdown"]["damage"] == [0, 27, 55, 82, 98, 109]
    again = editor.get("ships/us-knox/")
    assert (again.content, again["ETag"]) == (response.content, response["ETag"])
    change = Change.objects.get(number=response["Annex-Change"])
    assert (change.author, change.message) == ("ann", "From the book")
    assert "exists already" in problem(editor.post("ships/", KNOX | {"crew": 1}), 409)["detail"]
    assert editor.read("ships/us-knox/")["crew"] is None


def test_a_dry_run_gives_the_derived_values_and_saves_nothing(editor):
    before = documents.stamp().change
    assert editor.post("ships/?dry_run=true", KNOX).json()["derived"]["damage_points"] == 109
    assert editor.patch(f"{SPRUANCE}?dry_run=true", {"crew": 1}).json()["crew"] == 1
    assert editor.delete("ships/su-foxtrot/?dry_run=true").status_code == 204
    assert documents.stamp().change == before


def test_a_put_of_what_get_gave_changes_nothing(editor):
    before = documents.stamp().change
    for reference in documents.bodies():
        if not reference.startswith(("nations/", "tables/")) or reference.endswith(("/us", "arcs")):
            got = editor.read(f"{reference}/?include=systems")
            assert editor.put(f"{reference}/", got).json() | {"included": got["included"]} == got
    assert documents.stamp().change == before


def test_put_clears_what_it_leaves_out_and_patch_does_not(editor):
    assert editor.patch(SPRUANCE, {"speed_kts": 30, "propulsion": None}).json()["crew"] == 296
    assert editor.read(SPRUANCE)["propulsion"] is None
    replaced = editor.put(SPRUANCE, {"name": "Kidd", "nation": "us"}).json()
    assert (replaced["key"], replaced["crew"], replaced["mounts"]) == ("us-spruance", None, [])


def test_a_put_that_changes_an_estimate_clears_its_mark(editor):
    osa = editor.read("ships/ly-osa-ii/")
    assert editor.put("ships/ly-osa-ii/", osa | {"crew": 28}).json()["estimated"] == ["standard_tons"]


def test_notices_come_in_a_header(editor):
    response = editor.post("ships/", {"name": "Киров", "nation": "su", "type": "SSN"})
    assert any("Taken as submarine" in notice["detail"] for notice in json.loads(response["Annex-Notices"]))


@pytest.mark.parametrize("read", [SPRUANCE, f"{SPRUANCE}?include=systems"])
def test_a_stale_if_match_is_412(editor, problem, read):
    tag = editor.get(read, HTTP_ACCEPT_ENCODING="gzip")["ETag"]
    assert editor.patch(SPRUANCE, {"crew": 300}, HTTP_IF_MATCH=tag).status_code == 200
    problem(editor.patch(SPRUANCE, {"crew": 301}, HTTP_IF_MATCH=tag), 412)
    problem(editor.delete(SPRUANCE, HTTP_IF_MATCH=tag), 412)
    assert editor.read(SPRUANCE)["crew"] == 300


def test_delete(editor, problem):
    assert problem(editor.delete("torpedoes/set-65/"), 409)["users"] == ["ships/su-foxtrot"]
    assert editor.delete("ships/su-foxtrot/").status_code == 204
    assert "was deleted" in problem(editor.get("ships/su-foxtrot/"), 404)["detail"]


def test_a_merged_key_redirects(editor, problem):
    merging.merge_records("missiles/tomahawk", "missiles/harpoon")
    moved = editor.get("missiles/tomahawk/?fields=name")
    assert (moved.status_code, moved["Location"]) == (301, "/api/v1/missiles/harpoon/?fields=name")
    problem(editor.patch("missiles/tomahawk/", {"damage": 1}), 404)


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"speed": 30}, "#/speed"),
        ({"a/b": 30}, "#/a~1b"),
        ({"crew": "296"}, "#/crew"),
        ({"crew": 10**30}, "#/crew"),
        ({"standard_tons": -1}, "#/standard_tons"),
        ({"remarks": "a\x00b"}, "#/remarks"),
        ({"name": None}, "#/name"),
        ({"key": "us-kidd"}, "#/key"),
        ({"esm": 1}, "#/esm"),
        ({"hulls": [{"name": "Kinkaid"}, {"number": "DD-966"}]}, "#/hulls/1/name"),
        ({"mounts": [{"name": "Mk15 Phalanx", "barrels": 0}]}, "#/mounts/0/barrels"),
        ({"mounts": ["F(1)1 Mk15 Phalanx", "F(1"]}, "#/mounts/1"),
        ({"sensors": [{"sensor": "radars/sps-99"}]}, "#/sensors/0/sensor"),
    ],
)
def test_a_bad_field_is_pointed_at(editor, problem, body, pointer):
    before = documents.stamp().change
    errors = problem(editor.patch(SPRUANCE, {"speed_kts": 30} | body), 400)["errors"]
    assert [error["pointer"] for error in errors] == [pointer]
    assert documents.stamp().change == before


@pytest.mark.parametrize(
    ("content", "media_type", "status"),
    [
        (b"", "application/json", 400),
        (b"[]", "application/json", 400),
        (b'{"crew": NaN}', "application/json", 400),
        (b'{"name": "\\ud800"}', "application/json", 400),
        (b'{"name":' + b"[" * 500 + b"]" * 500 + b"}", "application/json", 400),
        (b" " * (10 * 2**20 + 1), "application/json", 413),
        (b"crew=1", "application/x-www-form-urlencoded", 415),
    ],
    ids=["empty", "list", "nan", "surrogate", "deep", "large", "form"],
)
def test_a_bad_body_is_refused(editor, problem, content, media_type, status):
    problem(editor.put(SPRUANCE, content, content_type=media_type), status)
    assert editor.read(SPRUANCE)["crew"] == 296


def test_a_busy_database_is_503_with_retry_after(editor, problem, monkeypatch):
    def busy():
        raise Busy("Busy.")

    monkeypatch.setattr("api.editing.writer", busy)
    response = editor.post("ships/", KNOX)
    problem(response, 503)
    assert int(response["Retry-After"]) > 0


def operations(**ship):
    return [
        {"action": "create", "collection": "ships", "record": KNOX | {"mounts": ["F(1)1 Mk42"]} | ship},
        {"action": "create", "collection": "guns", "record": {"name": "Mk42"}},
        {"action": "update", "collection": "ships", "key": "us-spruance", "record": {"crew": 300}},
        {"action": "delete", "collection": "ships", "key": "su-foxtrot"},
    ]


def test_a_batch_is_one_change_whose_records_may_refer_to_each_other(editor):
    before = documents.stamp().change
    report = editor.post("batch/", {"message": "Refit", "operations": operations()}).json()
    assert report["records"] == ["ships/us-knox", "guns/mk42", "ships/us-spruance", "ships/su-foxtrot"]
    assert (report["change"], Change.objects.latest("number").message) == (before + 1, "Refit")


def test_a_batch_is_all_or_nothing(editor, problem):
    before = documents.bodies()
    errors = problem(editor.post("batch/", {"operations": operations(crew=-1)}), 400)["errors"]
    assert [error["pointer"] for error in errors] == ["#/operations/0/record/crew"]
    stale = [*operations()[:2], operations()[2] | {"if_match": '"old"'}]
    problem(editor.post("batch/", {"operations": stale}), 412)
    problem(editor.post("batch/", {"operations": operations(name="Spruance")[:2]}), 409)
    assert (
        "limit of 1,000" in problem(editor.post("batch/", {"operations": operations() * 251}), 400)["detail"]
    )
    assert documents.bodies() == before


def test_upload(editor, problem, samples):
    def upload(name, query):
        file = SimpleUploadedFile(name, (samples / name).read_bytes())
        return editor.post(f"import/?annex=ships{query}", {"file": file}, format="multipart")

    errors = problem(upload("mistakes.csv", ""), 400)["errors"]
    assert {(error["file"], error["row"]) for error in errors} == {
        ("mistakes.csv", row) for row in range(3, 8)
    }
    trial = upload("club-ships.csv", "&dry_run=true").json()
    assert (trial["change"], trial["documents"][0]["document"]["standard_tons"]) == (None, 1450)
    report = upload("club-ships.csv", '&set={"propulsion":"Steam"}').json()
    assert report["notices"]
    assert editor.read("ships/no-oslo/")["propulsion"] == "Steam"
    assert Change.objects.get(number=report["change"]).author == "ann"


def test_a_null_key_is_no_key(editor):
    assert editor.patch(SPRUANCE, {"key": None, "crew": 300}).json()["key"] == "us-spruance"


def test_an_edit_of_a_derived_value_gets_a_notice(editor):
    ship = editor.read(SPRUANCE)
    assert "Annex-Notices" not in editor.put(SPRUANCE, ship)
    response = editor.put(SPRUANCE, ship | {"derived": ship["derived"] | {"damage_points": 1}})
    assert response.json() == ship
    assert [notice["pointer"] for notice in json.loads(response["Annex-Notices"])] == [
        "#/derived/damage_points"
    ]


@pytest.mark.parametrize(
    ("method", "address", "header"),
    [
        ("put", SPRUANCE, "HTTP_IF_NONE_MATCH"),
        ("post", "ships/", "HTTP_IF_MATCH"),
        ("post", "batch/", "HTTP_IF_MATCH"),
    ],
)
def test_a_condition_that_a_write_cannot_keep_is_refused(editor, problem, method, address, header):
    body = {"operations": operations()} if address == "batch/" else KNOX
    assert "Match" in problem(getattr(editor, method)(address, body, **{header: '"old"'}), 400)["detail"]


@pytest.mark.parametrize(("fault", "status"), [({"if_match": '"old"'}, 412), ({"key": "us-kidd"}, 404)])
def test_a_batch_points_at_the_operation_that_is_stale_or_has_no_record(editor, problem, fault, status):
    batch = {"operations": [*operations()[:2], operations()[2] | fault]}
    errors = problem(editor.post("batch/", batch), status)["errors"]
    assert [error["pointer"] for error in errors] == [f"#/operations/2/{next(iter(fault))}"]


@pytest.mark.parametrize("query", ["annex=shps", 'map={"Tons":"crew"}', 'set={"crw":"1"}'])
def test_a_bad_option_of_an_upload_is_named_as_a_parameter(editor, problem, query):
    file = SimpleUploadedFile("ships.csv", b"Name,Nation,Displacement\nOslo,Norway,1450\n")
    errors = problem(editor.post(f"import/?{query}", {"file": file}, format="multipart"), 400)["errors"]
    assert [error["parameter"] for error in errors] == [query.partition("=")[0]]


def test_a_body_that_nests_too_deep_is_refused(editor):
    body = {}
    for _ in range(20):
        body = {"remarks": body}
    assert "nests deeper than the limit of 16" in editor.post("ships/", body).json()["detail"]
