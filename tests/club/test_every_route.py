"""Every route, with every method, as a visitor and in every role, against a table of what is allowed."""

import pytest
from django.db import transaction
from django.test import Client

import rules
from accounts.tokens import issue_token
from annexes.models import State
from annexes.models.history import new_epoch
from annexes.schema.collections import COLLECTIONS
from tests.annexes.maintaining import latest
from tests.club.people import Person
from tests.secrecy.sweeping import routes

ROLES = ["visitor", "reader", "member", "editor", "administrator"]
READS, WRITES = ["GET", "HEAD"], ["POST", "PUT", "PATCH", "DELETE"]
VISITOR, READER, MEMBER, EDITOR, ADMINISTRATOR = ROLES
OPEN = "open"
"""Anyone, on a private server too. The address or the body holds whatever credential it needs."""
SEAT = "seat"
"""Nobody, by their role. It takes a seat's token."""


def names(namespace, text, reads, writes=None):
    return {f"{namespace}:{name}": (reads, writes or reads) for name in text.split()}


CATALOG = [name for name in COLLECTIONS if name != "forces"]
# For each route, the least role that may use a reading method, and the least that may use any other.
ALLOWED = {
    ":health": (OPEN, OPEN),
    **names("web", "login logout setup invitation join seat seat-plot seat-replay seat-report", OPEN),
    **names("web", "seat-sheets seat-sheet seat-log seat-forms seat-links seat-delete", OPEN),
    **names("web", "home search names loads list record working history sheet compare matchup", VISITOR),
    **names(
        "web", "calculators calculator add designer print pack download workbook sqlite simplot", VISITOR
    ),
    **names("web", "changes change releases errata errata-pdf", VISITOR),
    **names("web", "account password revoke", READER),
    **names("web", "play games share suggest suggestions suggestion withdraw priorities", MEMBER),
    **names("web", "new:forces edit:forces copy:forces delete:forces", MEMBER),
    **names("web", "new edit copy delete refit merge move settle from-book import review gaps", EDITOR),
    **names("web", "revert cut accept amend decline", EDITOR),
    **names("web", "accounts role password-link uninvite", ADMINISTRATOR),
    **names("admin", "None index login logout password_change password_change_done", ADMINISTRATOR),
    **names("admin", "autocomplete jsi18n view_on_site app_list auth_user_password_change", ADMINISTRATOR),
    **{
        f"admin:{model}_{page}": (ADMINISTRATOR, ADMINISTRATOR)
        for model in ("auth_user", "accounts_token")
        for page in ("changelist", "add", "history", "delete", "change")
    },
    **names("api", "None game-join", OPEN),
    **names(
        "api", "index dump changes releases search schema docs calculators batch import", VISITOR, EDITOR
    ),
    **names("api", " ".join(f"calc-{name}" for name in rules.CALCULATORS), VISITOR, EDITOR),
    **names("api", " ".join(f"{name}-list {name}-detail {name}-users" for name in CATALOG), VISITOR, EDITOR),
    **names("api", "ships-form1 aircraft-form2", VISITOR, EDITOR),
    **names("api", "forces-list forces-detail forces-users forces-form3 forces-form4", VISITOR, MEMBER),
    **names("api", "forces-pack forces-simplot", VISITOR, MEMBER),
    **names("api", "games suggestions suggestion", MEMBER),
    **names("api", "suggestion-accept suggestion-decline", EDITOR),
    **names("api", "game game-actions game-log game-chances game-shots game-replay game-report", SEAT),
    **names("api", "game-weapons game-seats game-pack", SEAT),
}
# The admin itself refuses these to everyone: it makes and changes no token, and has nothing to complete.
CLOSED = {
    *((method, "admin:accounts_token_add") for method in [*READS, *WRITES]),
    *((method, "admin:autocomplete") for method in READS),
    ("POST", "admin:accounts_token_change"),
}
VALUES = {"name": "horizon", "app_label": "auth", "rest": "nowhere", "url": "nowhere"}
NO_SUCH = "9999"


def addresses(own_force):
    """Yield each route's name in the table and an address of it, or one for a ship and one for a force."""
    for name, path, parameters in routes():
        for collection in ["ships", "forces"] if "collection" in parameters else [""]:
            is_force = collection == "forces" or "/forces/" in path
            values = VALUES | {"collection": collection, "key": own_force if is_force else "no-storm"}
            address = path % {parameter: values.get(parameter, NO_SUCH) for parameter in parameters}
            yield f"{name}:{collection}" if f"{name}:{collection}" in ALLOWED else name, address


def attempt(client, method, address, headers):
    """Return the response, and undo what the request wrote. It names no real release, which spares work."""
    before = latest()
    with transaction.atomic():
        response = client.generic(method, f"{address}?release=none", headers=headers)
        has_written = latest() != before
        transaction.set_rollback(True)
    if has_written:
        State.objects.update(epoch=new_epoch())
    return response


def is_refusal(response):
    return response.status_code in (401, 403) or response.get("Location", "").startswith("/login/")


def is_allowed(least, role, *, is_private):
    if least in (OPEN, SEAT):
        return least == OPEN
    return ROLES.index(role) >= ROLES.index(READER if is_private and least == VISITOR else least)


def test_the_table_has_every_route_and_no_other():
    assert {name for name, _ in addresses("fjord")} == set(ALLOWED)


@pytest.mark.parametrize(
    ("role", "is_private"), [*((role, False) for role in ROLES), (VISITOR, True), (READER, True)]
)
def test_each_role_gets_just_what_the_table_allows(catalog, settings, role, is_private):
    settings.ANNEX_PRIVATE, settings.ANNEX_RATES = is_private, {"login": 10**6, "costly": 10**6}
    # Whoever may build a force is asked about one of their own.
    person = Person("pat", MEMBER if role == VISITOR else role)
    own_force = (
        "own"
        if role != VISITOR and person.api.post("forces/", {"name": "Own"}).status_code == 201
        else "fjord"
    )
    client, token, wrong = Client(), issue_token(person.user), []
    if role != VISITOR:
        client.force_login(person.user)
    for name, address in addresses(own_force):
        headers = {"Authorization": f"Bearer {token}"} if name.startswith("api") and role != VISITOR else {}
        for method in [*READS, *WRITES]:
            response = attempt(client, method, address, headers)
            assert response.status_code < 500, (method, address)
            expected = (
                is_allowed(ALLOWED[name][method in WRITES], role, is_private=is_private)
                and (method, name) not in CLOSED
            )
            is_redirected_login = name == "admin:login" and method != "GET"
            if response.status_code != 405 and not is_redirected_login and is_refusal(response) == expected:
                wrong.append((method, address, response.status_code))
            if name.endswith("logout") and role != VISITOR:
                client = Client()
                client.force_login(person.user)
    assert wrong == []
