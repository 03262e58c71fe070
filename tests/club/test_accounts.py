"""Invitations, roles, passwords and tokens."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from accounts.models import Invitation
from accounts.roles import role_of
from tests.api.conftest import Client
from tests.club.people import Person
from tests.web.visiting import PASSWORD, Visitor

NEWCOMER = {"username": "pat", "password1": PASSWORD, "password2": PASSWORD}


def link_on(page):
    return page.soup.select_one("input.secret")["value"].removeprefix("http://testserver")


def invite(administrator, role="member"):
    return link_on(administrator.open("/accounts/").press("Make an invitation", note="Pat", role=role))


def client_with(token):
    client = Client()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    return client


@pytest.mark.parametrize("role", ["reader", "member", "editor", "administrator"])
def test_an_invitation_makes_one_account_with_its_role(administrator, settings, role):
    settings.ANNEX_PRIVATE = True
    link = invite(administrator, role)
    first, second = Visitor().open(link), Visitor().open(link)
    assert f"{role}." in first.press("Create", NEWCOMER).text
    assert second.press("Create", NEWCOMER | {"username": "sam"}).status == 404
    assert {user.username: role_of(user) for user in User.objects.all()} == {
        "ada": "administrator",
        "pat": role,
    }


def test_a_refused_form_leaves_the_invitation_open(administrator):
    page = Visitor().open(invite(administrator)).press("Create", NEWCOMER, username="ADA")
    assert "already exists" in page.error("username")
    assert page.press("Create", NEWCOMER).address == "/account/"


def test_an_invitation_expires_and_can_be_withdrawn(administrator):
    old = invite(administrator)
    assert Invitation.objects.get().expires - timezone.now() > timedelta(days=6, hours=23)
    Invitation.objects.update(expires=timezone.now())
    assert "7 days old" in Visitor().open(old, 404).text
    withdrawn = invite(administrator)
    assert withdrawn not in administrator.open("/accounts/").source
    administrator.open("/accounts/").press("Withdraw")
    Visitor().open(withdrawn, 404)


def test_a_password_link_sets_a_password_and_keeps_the_role(administrator, editor):
    link = link_on(administrator.open("/accounts/").press("Password link"))
    Visitor().open(link).press("Set the password", new_password1=PASSWORD, new_password2=PASSWORD)
    editor.user.refresh_from_db()
    assert (editor.user.check_password(PASSWORD), role_of(editor.user)) == (True, "editor")
    assert editor.open("/account/").address.startswith("/login/")
    Visitor().open(link, 404)


def test_a_new_role_holds_at_once_for_the_login_and_the_token(administrator, editor):
    assert editor.api.patch("ships/no-storm/", {"crew": 20}).status_code == 200
    administrator.open("/accounts/").press("Set", role="member")
    refusal = editor.api.patch("ships/no-storm/", {"crew": 21})
    assert (refusal.status_code, refusal.json()["detail"]) == (
        403,
        "It takes an editor to change the catalog, and you are a member."
        " You can suggest a correction instead.",
    )
    editor.open("/ships/no-storm/edit/", 403)
    administrator.open("/accounts/").press("Set", role="closed")
    assert editor.api.get("ships/").status_code == 401
    assert editor.open("/account/").address.startswith("/login/")


def test_an_administrator_cannot_remove_the_last_one(administrator):
    token = {"csrfmiddlewaretoken": administrator.open("/accounts/").soup.select_one("[name^=csrf]")["value"]}
    own = administrator.user.pk
    assert administrator.client.post(f"/accounts/{own}/role/", token | {"role": "reader"}).status_code == 400
    assert (
        administrator.client.post(f"/admin/auth/user/{own}/delete/", token | {"post": "y"}).status_code == 403
    )
    assert role_of(User.objects.get()) == "administrator"


def test_people_make_and_revoke_only_their_own_tokens(member, editor):
    made = member.open("/account/").press("Make a token", purpose="My engine")
    secret = link_on(made)
    assert client_with(secret).get("suggestions/").status_code == 200
    assert "no-store" in made.response["Cache-Control"]
    page = member.open("/account/")
    assert ("My engine" in page.text, secret in page.source) == (True, False)
    token = {"csrfmiddlewaretoken": editor.open("/account/").typed("csrfmiddlewaretoken")}
    editor.client.post(page.soup.select_one("td form")["action"], token)
    assert client_with(secret).get("suggestions/").status_code == 200
    page.press("Revoke")
    assert client_with(secret).get("suggestions/").status_code == 401


def test_tokens_have_a_limit(member, monkeypatch):
    monkeypatch.setattr("web.accounts.own.MOST_TOKENS", 1)
    page = member.open("/account/").press("Make a token").press("Make a token")
    assert (page.status, member.user.tokens.count()) == (400, 1)


def test_the_command_gives_a_new_account_its_role(catalog, annex):
    def patch_status(*arguments):
        return client_with(annex("token", *arguments).out.strip()).patch("ships/no-storm/", {}).status_code

    assert [patch_status("eve"), patch_status("kim", "--role", "member"), patch_status("kim")] == [
        200,
        403,
        403,
    ]
    refused = annex("token", "eve", "--role", "reader")
    assert (refused.code, refused.out, '"eve" is an editor' in refused.err) == (1, "", True)


def test_an_account_with_no_role_only_reads(catalog):
    stranger = Visitor(User.objects.create_user("pat"))
    assert "As a reader you may read." in stranger.open("/account/").text
    stranger.open("/new/forces/", 403)


def test_a_former_administrators_links_stop_working(administrator):
    link = invite(administrator, "administrator")
    Person("bob", "administrator").open("/accounts/").press("Set", role="editor")
    Visitor().open(link, 404)
