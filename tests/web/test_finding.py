"""Search and lists, asked in a player's words."""

import pytest

from tests.web.visiting import Visitor, write


@pytest.fixture
def player(starter):
    return Visitor()


def listed(page):
    return page.texts("tbody th a")


def test_search_takes_words_types_nations_and_hulls(player):
    first = {
        "Sovremenny class": "Sovremenny",
        "Spruance destroyer": "Spruance",
        "Oliver Perry": "Oliver Hazard Perry",
        "Kirov class": "Kirov",
        "Kirov-class": "Kirov",
        "Norwegian frigate Oslo": "Oslo",
        "USS Stark": "Oliver Hazard Perry",
        "sunburn": "SS-N-22",
    }
    found = {text: player.client.get("/api/v1/search/", {"q": text}).json()["results"] for text in first}
    assert {text: hits[0]["name"] for text, hits in found.items()} == first
    assert "Oliver Hazard Perry" in player.open("/search/?q=Oliver+Perry").text


def test_ships_come_before_sources_and_the_results_have_pages(player):
    page = player.open("/search/?q=frigate")
    assert "Source" not in page.text
    assert page.follow("Next").text != page.text
    first = player.client.get("/api/v1/search/?q=frigate&limit=5").json()
    second = player.client.get(first["next"]).json()
    assert first["results"]
    assert second["results"]
    assert {hit["collection"] for hit in first["results"] + second["results"]} == {"ships"}
    assert not {hit["key"] for hit in first["results"]} & {hit["key"] for hit in second["results"]}


def test_a_type_in_words_finds_all_its_codes(visitor):
    for name, code in [("Tern", "FF"), ("Skua", "FFG"), ("Auk", "DDG")]:
        write("ships", name=name, nation="no", type=code)
    assert listed(visitor.open("/ships/").press("Filter", type="frigate")) == ["Skua", "Tern"]
    assert listed(visitor.open("/ships/?type=FFG")) == ["Skua"]


def test_a_familys_name_finds_whatever_carries_any_member(player):
    for family, carrier in [("Harpoon", "P-3C"), ("Exocet", "tendard"), ("Sidewinder", "Sea Harrier")]:
        assert any(carrier in name for name in listed(player.open(f"/aircraft/?carries={family}"))), family


def test_a_submarine_is_listed_at_her_submerged_speed_and_says_so(visitor):
    write("ships", name="Eel", nation="no", type="SSN", speed_kts=20, submerged_speed_kts=31)
    page = visitor.open("/ships/?top_speed_kts__gte=30&type=submarine")
    assert listed(page) == ["Eel"]
    assert "31 submerged" in page.text


def test_a_class_with_no_last_year_is_unsure(visitor):
    write("ships", name="Tern", nation="no", in_service_year=2000)
    write("ships", name="Skua", nation="no", in_service_year=2000, out_of_service_year=2030)
    page = visitor.open("/ships/?in_service=2025&nation=no")
    assert page.texts("tbody th") == ["Skua", "Tern unsure"]
    assert listed(page.follow("Show only the sure ones")) == ["Skua"]


def test_pages_ignore_tracking_tags_and_the_api_does_not(visitor):
    assert listed(visitor.open("/ships/?nation=us&fbclid=x&utm_source=club")) == ["Spruance"]
    assert visitor.open("/ships/us-spruance/sheet.pdf?fbclid=x").response.content.startswith(b"%PDF")
    assert visitor.client.get("/api/v1/ships/?fbclid=x").status_code == 400


def test_everyday_words_find_ships(player):
    for text, among in [
        ("russian subs", "Foxtrot"),
        ("minesweeper", "T-43"),
        ("russian destroyer", "Udaloy"),
    ]:
        hits = player.client.get("/api/v1/search/", {"q": text, "limit": 40}).json()["results"]
        assert any(among in hit["name"] for hit in hits), text
    assert "Aggressive" in listed(player.open("/ships/?type=minesweeper"))


def test_namesakes_are_told_apart_by_their_nations(visitor):
    write("ships", name="Foxtrot", nation="in", type="SS")
    refusal = visitor.open("/matchup/?first=Spruance&second=Foxtrot", 400).error("second")
    assert "Foxtrot (India), Foxtrot (Soviet Union)" in refusal
    assert visitor.open("/matchup/?first=Spruance&second=Foxtrot+(Soviet+Union)").texts(".chart .group")
    assert visitor.open("/matchup/?first=ships/su-foxtrot").typed("first") == "Foxtrot (Soviet Union)"
