"""Starting a game on the site, and the pages of its seats."""

import re

import segno

from games.models import Game
from tests.annexes.maintaining import add
from tests.games.table import LIBYA, US, Table
from tests.web.visiting import PASSWORD


def test_play_starts_one_game_and_shows_a_link_and_a_code_for_each_seat(editor):
    force = editor.open("/forces/gulf-of-sidra/")
    force.press("Play")
    page = force.press("Play")
    assert (page.texts(".seats h2"), Game.objects.count()) == ([US, LIBYA, "Referee"], 1)
    for link in page.texts(".seats a"):
        assert re.search(r' d="(M4 4\.5[^"]+)"', segno.make(link).svg_inline())[1] in page.source
    assert editor.open("/games/").follow("Gulf of Sidra").texts("h1") == ["Referee Gulf of Sidra"]


def test_a_visitor_is_asked_to_log_in_and_then_has_the_game(editor, visitor):
    login = visitor.open("/forces/gulf-of-sidra/").press("Play")
    assert (login.status, Game.objects.count()) == (403, 0)
    page = login.press("Log in", {"login-username": "ann", "login-password": PASSWORD})
    assert page.address.endswith("/links/")


def test_an_editor_does_not_see_another_editors_games(editor, colleague):
    editor.open("/forces/gulf-of-sidra/").press("Play")
    assert "You have started no game" in colleague.open("/games/").text


def test_a_player_needs_no_account_even_on_a_private_site(visitor, settings):
    settings.ANNEX_PRIVATE = True
    page = visitor.open(f"/play/{Table().tokens[LIBYA]}/?fbclid=shared")
    assert page.texts(".glance b") == ["B1 Osa II", "B2 Osa II"]
    assert "private" in page.response["Cache-Control"]
    assert "FORM 3" in page.visitor.open(f"{page.address.partition('?')[0]}forms.pdf").text


def test_a_replaced_link_stops_working(visitor):
    table = Table()
    page = visitor.open(f"/play/{table.tokens[None]}/links/").press(f"Replace the link of {LIBYA}")
    assert "This link opens no seat" in visitor.open(f"/play/{table.tokens[LIBYA]}/", 404).text
    assert visitor.open(page.texts(".seats a")[1]).texts("h1") == ["Libya Gulf of Sidra"]
    assert table.tokens[None] not in page.press("Replace the link of Referee").address


def test_only_the_referee_has_the_links_and_deletes_the_game(visitor):
    table = Table()
    for page in ("links", "delete"):
        visitor.open(f"/play/{table.tokens[US]}/{page}/", 403)
    assert "is deleted" in visitor.open(f"/play/{table.tokens[None]}/delete/").press("Delete the game").text
    assert Game.objects.count() == 0


def test_users_text_stays_text(visitor):
    name = '<img src=x onerror="y">'
    table = Table(
        add(
            "forces",
            "Odd",
            sides=[{"name": name, "orders": name}],
            units=[{"side": name, "platform": "Foxtrot"}],
        )
    )
    table.act("note", by=name, text=name)
    for address in ("", "log/", "links/"):
        page = visitor.open(f"/play/{table.tokens[None]}/{address}")
        assert (name in page.text, page.soup.select("img")) == (True, [])


def test_a_side_with_no_units_has_a_page(visitor):
    table = Table(add("forces", "Watch", sides=[{"name": "Red"}, {"name": "Press"}], units=["Red: Foxtrot"]))
    assert "no ships or aircraft" in visitor.open(f"/play/{table.tokens['Press']}/?against=jet").text
