import pytest
from django.contrib.auth.models import User

from accounts.models import Token
from accounts.tokens import issue_token
from annexes.operations import releasing
from annexes.store import documents
from tests.club.people import user_named

SECRET = {"name": "Operation Zulu", "units": ["Red: Foxtrot"]}


@pytest.mark.parametrize(
    ("method", "address"),
    [
        ("post", "ships/"),
        ("put", "ships/su-foxtrot/"),
        ("patch", "ships/su-foxtrot/"),
        ("delete", "ships/su-foxtrot/"),
        ("post", "batch/"),
        ("post", "import/"),
    ],
)
def test_writing_needs_an_editor(api, problem, method, address):
    response = getattr(api, method)(address, {})
    problem(response, 401)
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_revoked_token_and_an_inactive_editor_are_refused(editor, problem):
    User.objects.update(is_active=False)
    problem(editor.get("ships/"), 401)
    User.objects.update(is_active=True)
    Token.objects.all().delete()
    problem(editor.get("ships/"), 401)


def test_a_login_needs_its_csrf_token(api, problem):
    api.force_login(user_named("bob"))
    problem(api.patch("ships/su-foxtrot/", {"crew": 75}), 403)
    api.cookies["csrftoken"] = "a" * 32
    assert api.patch("ships/su-foxtrot/", {"crew": 75}, HTTP_X_CSRFTOKEN="a" * 32).json()["crew"] == 75


@pytest.mark.parametrize(
    "address", ["", "ships/", "dump.json", "schema/", "docs/", "calc/", "ships/us-spruance/form1.pdf"]
)
def test_a_private_service_needs_an_editor_to_read(api, editor, settings, problem, address):
    settings.ANNEX_PRIVATE = True
    problem(api.get(address), 401)
    assert editor.get(address).status_code == 200
    assert api.get("/health").status_code == 200


def test_costly_routes_are_rate_limited(api, settings, problem, monkeypatch):
    settings.ANNEX_RATES = {"costly": 2}
    monkeypatch.setattr("time.time", lambda: 6000 + 45)
    assert [api.get("dump.json").status_code for _ in range(3)] == [200, 200, 429]
    assert api.get("dump.json")["Retry-After"] == "15"
    assert api.get("dump.json", REMOTE_ADDR="127.0.0.2").status_code == 200
    assert api.get("ships/").status_code == 200


def test_an_unpublished_force_needs_a_token_and_is_otherwise_as_one_that_never_was(api, editor):
    absent = [api.get(f"forces/operation-zulu/{rest}").content for rest in ("", "pack.pdf", "users/")]
    editor.post("forces/", SECRET)
    releasing.create_release("r1")
    assert [api.get(f"forces/operation-zulu/{rest}").content for rest in ("", "pack.pdf", "users/")] == absent
    assert api.read("forces/")["count"] == 1
    for address in [
        *("forces/", "forces/?release=r1", "search/?q=operation", "changes/", "ships/su-foxtrot/users/"),
        *("dump.json", "dump.json?release=r1"),
    ]:
        assert b"operation-zulu" in editor.get(address).getvalue(), address


def test_a_release_does_not_reveal_what_a_force_was_before_it_was_published(api, editor):
    editor.post("forces/", SECRET)
    releasing.create_release("r1")
    editor.patch("forces/operation-zulu/", {"published": True})
    assert api.get("forces/operation-zulu/").status_code == 200
    for rest in ("", "pack.pdf"):
        assert api.get(f"forces/operation-zulu/{rest}?release=r1").status_code == 404


def test_publishing_creates_a_force_for_others_and_withdrawing_deletes_it(api, editor):
    def actions():
        return [
            entry["action"]
            for change in api.read("changes/", since=since)["results"]
            for entry in change["documents"]
        ]

    since = documents.stamp().change
    editor.post("forces/", SECRET)
    editor.patch("forces/operation-zulu/", {"published": True})
    assert actions() == ["created"]
    editor.patch("forces/operation-zulu/", {"published": False})
    editor.patch("forces/operation-zulu/", {"seed": 2})
    assert actions() == ["deleted"]


def test_an_editors_answer_is_never_cached_for_others(api, editor):
    theirs = editor.get("forces/")
    assert ("private" in theirs["Cache-Control"], theirs.has_header("X-Accel-Expires")) == (True, False)
    assert api.get("forces/", HTTP_IF_NONE_MATCH=theirs["ETag"]).status_code == 200


def test_the_feed_keeps_the_message_of_a_change_that_only_recompiled_a_secret_force(api, editor):
    editor.post("forces/", SECRET | {"sea_state": 5})
    since = documents.stamp().change
    editor.patch("environment/sea-state-5/?message=From the errata", {"wave_height_ft": 12})
    theirs, others = (client.read("changes/", since=since)["results"][0] for client in (editor, api))
    assert {"collection": "forces", "key": "operation-zulu", "action": "recompiled"} in theirs["documents"]
    assert others["message"] == "From the errata"
    assert [entry["key"] for entry in others["documents"]] == ["sea-state-5"]


@pytest.mark.parametrize("scheme", ["Token ", ""])
def test_a_token_under_another_scheme_is_not_taken_for_a_visitor(api, problem, scheme):
    header = scheme + issue_token(user_named("bob"))
    assert "Bearer TOKEN" in problem(api.get("forces/", HTTP_AUTHORIZATION=header), 401)["detail"]
    # A proxy may pass on a login of its own.
    assert api.get("forces/", HTTP_AUTHORIZATION="Basic Ym9iOmJvYg==").status_code == 200
