"""The pages of a game on a plot, and the odds of a salvo on the matchup's."""

import json

import pytest

from games.models import Game
from tests.annexes.maintaining import add, edit
from tests.games.table import LIBYA, US, Table


@pytest.fixture(autouse=True)
def positions(fleet):
    """Give Gulf of Sidra the starts that it has in the starter catalog."""
    us = 'United States: Spruance "Kinkaid" @ 0 E 0 N, course 270, 15 kts'
    edit(
        "forces/gulf-of-sidra",
        units=[us, "Libya: 2 ships/ly-osa-ii @ 26 nm 225 from Kinkaid, course 045, 36 kts"],
    )


def in_contact():
    """Return a game at 0917.0. The radar horizon of 22 nm is crossed by 0915.5."""
    table = Table(plot=True)
    while table.view()["time"] < "0917.0":
        table.advance()
    return table


def test_the_referee_starts_a_plot_from_the_forces_page(editor):
    links = editor.open("/forces/gulf-of-sidra/").follow("Play on a plot").press("Start as the referee")
    assert links.texts(".seats h2") == [US, LIBYA, "Referee"]
    assert "As Libya" in links.follow("Open the game as Referee").text


def test_an_invitation_is_used_by_its_button_and_only_once(editor, visitor):
    links = editor.open("/forces/gulf-of-sidra/play/").press("Play as Libya")
    invitation, secret = links.texts(".seats a")[0], Game.objects.get().seats.get(side=US).token
    visitor.open(invitation)
    assert secret in visitor.open(invitation).press("Take the seat").address
    assert "has been used" in visitor.open(invitation, 404).text
    again = editor.open(links.address)
    assert "The invitation has been used" in again.text
    assert secret not in links.source + again.source
    assert editor.open("/games/").follow("Gulf of Sidra").texts("h1") == ["Libya Gulf of Sidra"]


def test_a_contact_shows_what_can_fire_and_why_the_rest_cannot(visitor):
    page = visitor.open(f"/play/{in_contact().tokens[US]}/?track=1")
    rows = dict(zip(page.texts(".weapon h3"), page.texts(".weapon"), strict=True))
    assert "75%" in rows["A1 Harpoon"]
    assert "4 can fire in this turn" in rows["A1 Harpoon"]
    assert "Out of range: it reaches 12.5 nm" in rows["A1 Mk45 127mm/54"]
    assert "A1 ASROC It cannot attack surface ships." in page.texts("#unable li")


def test_a_picked_unit_has_its_arcs_and_the_ranges_from_it(visitor):
    page = visitor.open(f"/play/{Table(plot=True).tokens[None]}/?unit=A1")
    arcs = {
        (arc["name"], arc["use"]): arc for arc in json.loads(page.soup.find(id="chart-data").string)["arcs"]
    }
    harpoon = arcs["Harpoon", "surface"]
    assert (harpoon["from_nm"], harpoon["to_nm"], harpoon["sectors"]) == (3, 60, [[30, 150], [210, 330]])
    assert arcs["SPS-55, against a ship", "sensor"]["to_nm"] == 24  # The horizon between two Medium ships.
    assert "26.0 nm on 225 from A1" in page.texts("[data-pick-unit=B1]")[0]


def test_running_on_stops_at_the_games_next_whole_hour(visitor):
    page = visitor.open(f"/play/{in_contact().tokens[None]}/")
    # The game began at 0910, and 0920 to 1010 are six marks.
    assert "Until news or 1010.0" in page.texts(".turn button")
    table = Table(plot=True)
    while table.view()["time"] < "0921.0":
        table.advance()
    page = visitor.open(f"/play/{table.tokens[None]}/")
    assert page.soup.select_one(".turn [name=count]")["value"] == "5"


def test_the_referees_whole_log_says_whose_each_contact_is(visitor):
    headings = visitor.open(f"/play/{in_contact().tokens[None]}/log/").texts(".when")
    assert {heading.partition(" · ")[2] for heading in headings} >= {US, "the truth"}


def test_a_side_with_no_units_left_is_told_so(visitor):
    table = Table(plot=True)
    for unit in ("B1", "B2"):
        table.act("hit", unit=unit, points=500)
    assert "You have no units left" in visitor.open(f"/play/{table.tokens[LIBYA]}/").texts(".turn")[0]
    assert "You have no units left" not in visitor.open(f"/play/{table.tokens[US]}/").texts(".turn")[0]


def test_a_sides_sheet_on_a_plot_has_no_forms_that_keep_score(visitor):
    table = Table(plot=True)
    forms = {
        side: {
            form["data-action"]
            for form in visitor.open(f"/play/{token}/sheets/").soup.select("[data-action]")
        }
        for side, token in table.tokens.items()
    }
    assert forms[US] == {"mode", "note"}
    assert forms[None] >= {"hit", "fire", "set"}


def test_users_text_stays_text_on_the_plot_and_in_the_replay(visitor):
    name = "</script><img src=x>"
    units = [{"side": name, "platform": "Spruance", "name": name, "east_nm": 0, "north_nm": 0}]
    table = Table(add("forces", "Exercise", sides=[{"name": name}], units=units), plot=True)
    table.act("end")
    for address in ("?unit=A1", "replay/"):
        page = visitor.open(f"/play/{table.tokens[None]}/{address}")
        assert (name in page.text, page.soup.find("img")) == (True, None)


def test_the_matchup_plays_out_a_salvo(visitor):
    page = visitor.open("/matchup/?first=Osa+II&second=Foxtrot&second_position=surface")
    page = page.press("Play it out", rounds="1")
    # One Styx hits on 55%, and its 91 points sink a boat of 44.
    chances = [float(text.rstrip("%")) for text in page.texts(".odds .number")]
    assert (page.texts(".odds th"), abs(chances[1] - 55) <= 3.1) == (["0 hits", "1 hit"], True)
    assert "1000 runs" in page.text
    assert "Nowhere" in " ".join(
        page.press("Play it out", escorts="Nowhere").texts("#salvo .errorlist, #salvo .error")
    )
