import pytest

import rules
from annexes.drafts import Draft
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from annexes.writing import apply
from tests.web.visiting import Visitor, write


def names(page):
    return page.texts(".register tbody th")


def test_search_forgives_a_typo(visitor):
    found = visitor.open("/").press("Search", q="spurance")
    assert found.follow("Spruance").texts("h1") == ["Spruance"]


def test_a_search_that_finds_nothing_says_what_to_try(visitor):
    assert "browse the annexes" in visitor.open("/search/?q=zzzzzz").text


def test_an_empty_catalog_says_how_to_fill_it(empty):
    assert "Import a listing" in Visitor().open("/").text
    assert "add the first" in Visitor().open("/ships/").text


def test_every_collection_has_a_list_and_pages(starter):
    visitor = Visitor()
    for name in COLLECTIONS:
        count = documents.live_rows().filter(collection=name).count()
        # The last page is the shortest.
        listed = visitor.open(f"/{name}/?page=99")
        assert listed.texts(".tally b") == [f"{count} record{'s' * (count != 1)}"]
        link = listed.soup.select_one(".register tbody th a")
        assert visitor.open(link["href"]).soup.h1.get_text() == link.get_text()


def test_a_filtered_list_has_an_address_that_can_be_shared(visitor):
    page = visitor.open("/ships/").press("Filter", nation="ly")
    assert (page.address, names(page)) == ("/ships/?nation=ly", ["Osa II"])
    assert page.typed("nation") == "ly"
    assert len(names(page.follow("Nation: Libya ×"))) == 3


def test_lists_filter_on_derived_values_and_on_what_is_carried(visitor):
    assert names(visitor.open("/ships/?damage_points__gte=100")) == ["Spruance"]
    assert names(visitor.open("/ships/").press("Filter", carries="Harpoon")) == ["Spruance"]


def test_a_heading_sorts_one_way_and_then_the_other(visitor):
    rising = visitor.open("/ships/").follow("Damage points")
    assert (names(rising)[0], names(rising)[-1]) == ("Osa II", "Spruance")
    assert names(rising.follow("Damage points")) == names(rising)[::-1]


def test_filtering_keeps_the_order_and_the_filters_that_have_no_box(visitor):
    page = visitor.open("/ships/?ordering=-name&type__in=DD,SS").press("Filter", name__contains="r")
    assert names(page) == ["Spruance", "Foxtrot"]


def test_a_bad_filter_says_why_and_lists_nothing(visitor):
    page = visitor.open("/ships/?speed_kts__gte=fast", 400)
    assert 'must be a number, not "fast"' in page.text
    assert (names(page), page.texts(".chip")) == ([], ["Speed (kts) at least fast ×"])


@pytest.mark.parametrize(
    ("added", "query"),
    [
        (("damage_points", "gte", "100"), "damage_points__gte=100"),
        (("hydrofoil", "", "Yes"), "hydrofoil=Yes"),
        (("crew", "isnull", ""), "crew__isnull=true"),
        (("crew", "contains", "296"), "crew=296"),
    ],
)
def test_any_figure_can_be_added_as_a_filter(visitor, added, query):
    boxes = dict(zip(["add-figure", "add-test", "add-value"], added, strict=True))
    page = visitor.open("/ships/?nation=us").press("Add the filter", boxes)
    assert (page.status, page.address) == (200, f"/ships/?nation=us&{query}")


def test_a_long_list_comes_in_pages_for_a_fixed_number_of_queries(visitor, django_assert_max_num_queries):
    apply([Draft("ships", {"name": f"Zulu {number:03}", "nation": "us"}) for number in range(120)])
    visitor.open("/ships/")
    with django_assert_max_num_queries(6):
        last = visitor.open("/ships/?name__contains=zulu&page=3")
    assert names(last) == [f"Zulu {number}" for number in range(100, 120)]
    assert names(last.follow("Previous"))[0] == "Zulu 050"
    assert names(visitor.open("/ships/?name__contains=zulu&page=99")) == names(last)


def test_a_ships_page_has_its_listing_drawings_and_working(visitor):
    page = visitor.open("/ships/us-spruance/")
    assert page.texts(".breakdown tr") == ["Damage 0 36 72 108 130 144", "Speed (kts) 33 25 16 8 0 Sinks"]
    assert "P/S(4)2 Mk141 w/4 Harpoon D" in page.texts(".mounts .line")
    assert page.soup.select_one("svg.deck-plan")["aria-label"] == "Deck plan of Spruance"
    assert len(page.soup.select("svg.arcs")) == 7
    assert any(row.startswith("Harpoon vs surface 3–60") for row in page.texts(".chart tr"))
    page = visitor.open(
        page.soup.select_one(".derived a[href$='#working-breakdown']")["href"].partition("#")[0]
    )
    assert "7.2.2.1" in page.texts("#working-breakdown")[0]
    assert "Speed, as entered: 33" in page.texts("#working-breakdown")[0]


def test_print_gives_the_sheet_on_the_chosen_paper(visitor):
    sheet = visitor.open("/ships/us-spruance/").press("Print", paper="letter")
    assert "Spruance" in sheet.text
    assert b"612 792" in sheet.response.content


def test_estimates_are_marked(visitor):
    write("ships", key="us-spruance", crew=300, estimated=["crew"])
    page = visitor.open("/ships/us-spruance/")
    assert "Crew 300 *" in page.texts(".listing > div")
    assert "Estimated: Crew." in page.text


def test_a_weapon_lists_who_carries_it(visitor):
    assert visitor.open("/torpedoes/mk46/").texts("#users li")[:2] == ["Spruance", "SH-2F Seasprite"]


def test_a_rule_table_shows_its_basis_and_marks_house_rules(visitor):
    write(
        "tables", key="armor-effects", cells=[{"row": "class-1", "column": "light_critical_pct", "value": 20}]
    )
    page = visitor.open("/tables/armor-effects/")
    assert "Basis Rulebook" in page.texts(".listing > div")
    assert [cell for cell in page.texts(".ruled td") if "‡" in cell] == ["20 ‡"]


def test_comparing_marks_only_the_rows_that_differ(visitor):
    write("ships", name="Kidd", nation="us", type="DD", speed_kts=30)
    page = visitor.open("/ships/").press("Compare", pick=["ships/us-spruance", "ships/us-kidd"])
    assert "Speed ≠ ▲ 33 kts 30 kts" in page.texts("tr.differs")
    assert "Type DD DD" in page.texts("tbody tr:not(.differs)")


def test_comparing_takes_four_records_of_one_annex(visitor):
    page = visitor.open("/compare/?pick=Spruance&pick=Harpoon&pick=Foxtrot&pick=Osa+II&pick=Kidd")
    assert page.texts("thead th > a")[:3] == ["Spruance", "Foxtrot", "Osa II"]
    assert 'No ship is called "Harpoon"' in page.text
    assert "Up to 4 records" in page.text


def test_the_matchup_reproduces_the_extended_example(visitor):
    page = visitor.open("/ships/us-spruance/").follow("Matchup").press("Match them", second="Osa II")
    assert "Finds Osa II at 22 nm" in page.text
    assert any(row.startswith("Harpoon") and "46 points: sinks it" in row for row in page.texts("tr"))
    assert page.texts(".chart .group") == ["Spruance against Osa II", "Osa II against Spruance"]


def test_an_unknown_opponent_is_an_error_beside_its_box(visitor):
    page = visitor.open("/matchup/?first=Spruance&second=Foxtrott", 400)
    assert "Did you mean Foxtrot?" in page.error("second")


def test_every_calculator_has_a_box_for_each_argument(visitor):
    links = {link["href"] for link in visitor.open("/calculators/").soup.select(".tools a")}
    assert links == {f"/calculators/{name}/" for name in rules.CALCULATORS}
    for name, calculator in rules.CALCULATORS.items():
        boxes = visitor.open(f"/calculators/{name}/").soup.select("main form [name]")
        assert {box["name"] for box in boxes} >= {argument.name for argument in calculator.arguments}


def test_a_calculator_answers_with_its_working(visitor):
    page = visitor.open("/calculators/breakdown/").press("Work it out", damage_points="144", speed_kts="33")
    assert "0, 36, 72, 108, 130, 144" in page.texts(".answer dd")
    assert "7.2.2.1" in page.texts(".working")[0]


def test_a_calculators_error_stands_beside_its_box(visitor):
    page = visitor.open("/calculators/breakdown/?damage_points=-3&speed_kts=33", 400)
    assert "must be a whole number from" in page.error("damage_points")
    assert page.typed("speed_kts") == "33"


def test_completion_offers_a_key_where_the_name_is_shared(visitor):
    write("ships", name="Foxtrot", nation="us", type="FF")
    offered = visitor.client.get("/names/?among=ships&q=foxtr").json()["results"]
    assert "us-foxtrot" in [option["text"] for option in offered]
    assert visitor.client.get("/names/?among=missiles&q=harpon").json()["results"][0]["text"] == "Harpoon"


def test_the_working_of_a_deleted_record_is_gone(fleet, client):
    write("guns", name="Old gun")
    apply(delete=["guns/old-gun"])
    assert client.get("/guns/old-gun/working/").status_code == 410
