import pytest
from django.contrib.auth.models import User

from tests.club.people import user_named
from tests.web.visiting import PASSWORD, Visitor
from web.accounts import first_run

ACCOUNT = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path):
    settings.ANNEX_HOME = tmp_path


def test_the_link_makes_one_superuser_and_then_is_dead(visitor):
    path = first_run.setup_path()
    assert first_run.setup_path() == path
    assert "one-time link" in visitor.open("/login/").text
    late = Visitor().open(path)
    assert "Import" in visitor.open(path).press("Create", ACCOUNT).texts("nav a")
    assert late.press("Create", ACCOUNT | {"username": "eve"}).status == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("ann", True)]
    assert first_run.setup_path() is None
    visitor.open("/admin/auth/user/add/")


def test_a_wrong_link_or_a_weak_password_makes_no_account(visitor):
    visitor.open("/setup/guess/", 404)
    page = visitor.open(first_run.setup_path()).press("Create", ACCOUNT, password1="ship", password2="ship")
    assert "too short" in page.error("password2")
    visitor.open("/setup/guess/", 404)
    assert not User.objects.exists()


def test_a_used_link_stays_dead_when_the_last_editor_is_gone(visitor):
    path = first_run.setup_path()
    visitor.open(path).press("Create", ACCOUNT)
    User.objects.update(is_active=False)
    assert first_run.setup_path() not in {path, None}
    visitor.open(path, 404)


def test_an_account_that_has_only_a_token_can_get_its_password(visitor):
    user = user_named("ann")
    visitor.open(first_run.setup_path()).press("Create", ACCOUNT)
    user.refresh_from_db()
    assert user.check_password(PASSWORD)


def test_logging_in_returns_to_the_page_and_only_to_this_site(visitor, editor):
    login = {"username": "ann", "password": PASSWORD}
    assert visitor.open("/gaps/").press("Log in", login).address == "/gaps/"
    assert Visitor().open("/login/?next=https://example.org/").press("Log in", login).address == "/"


def test_a_password_can_be_changed(editor):
    new = {"old_password": PASSWORD, "new_password1": "hard-a-starboard", "new_password2": "hard-a-starboard"}
    assert "changed" in editor.open("/password/").press("Change", new).text
    assert User.objects.get().check_password("hard-a-starboard")


def test_guessing_is_limited_at_every_login(visitor, settings, monkeypatch):
    monkeypatch.setattr("annexes.rate_limits.WINDOW_SECONDS", 10**10)
    settings.ANNEX_RATES = settings.ANNEX_RATES | {"login": 2}
    page = visitor.open("/admin/")
    assert page.address.startswith("/login/")
    tries = [page.press("Log in", username="ann", password="guess") for _ in range(3)]
    assert [page.status for page in tries] == [200, 200, 429]
    assert int(tries[2].response["Retry-After"]) > 0
    carried = visitor.open("/designer/").press("Save")
    assert carried.press("Log in", {"login-username": "ann", "login-password": "guess"}).status == 429


def test_an_editor_is_told_that_the_admin_is_not_theirs(editor):
    assert "It takes an administrator to manage accounts" in editor.open("/admin/", 403).text


def test_a_post_from_another_site_is_refused(editor):
    response = editor.client.post("/ships/ly-osa-ii/edit/", {"crew": "1"})
    assert (response.status_code, b"The form had expired" in response.content) == (403, True)


def test_a_private_site_asks_for_a_login_everywhere(visitor, editor, settings):
    settings.ANNEX_PRIVATE = True
    for address in ("/", "/ships/", "/ships/us-spruance/", "/names/", "/designer/", "/workbook.xlsx"):
        assert visitor.open(address).address == f"/login/?next={address}"
    assert editor.open("/ships/").address == "/ships/"
    assert visitor.client.get("/health").status_code == 200
    assert visitor.client.get("/static/web/frame.css").status_code == 200
    assert visitor.client.get("/api/v1/ships/").status_code == 401


def test_a_private_site_still_takes_its_first_account(visitor, settings):
    settings.ANNEX_PRIVATE = True
    assert visitor.open(first_run.setup_path()).press("Create", ACCOUNT).address == "/"
