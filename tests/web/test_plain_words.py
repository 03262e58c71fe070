"""No page shows a field's name or a record's key."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

import rules
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from annexes.viewers import OPERATOR
from rules.references import Reference
from tests.web.forces import scenario
from tests.web.visiting import write

PROGRAMMERS = re.compile(
    rf"\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b|(?<![\w/])(?:{'|'.join(COLLECTIONS)})/[a-z0-9-]+"
    r"|\b(?:us-spruance|ly-osa-ii|su-foxtrot|us-sh-2f-seasprite|gulf-of-sidra)\b| --[a-z]"
    r"|\bspeed kts\b|\bnull\b"
)
NOT_PAGES = re.compile(r"^/(api|admin|static|logout|print/download)|\.(pdf|xlsx|json|sqlite)$")
# Of each list, the crawl opens so many records, with all their pages.
RECORDS_OF_A_KIND = 1


def programmers_words(page):
    for hidden in page.soup.select("script, textarea, code, kbd"):
        hidden.decompose()
    return {(page.address, found) for found in PROGRAMMERS.findall(page.soup.body.get_text(" "))}


def crawl(visitor, waiting):
    seen, records = set(waiting), {}
    while waiting:
        page = visitor.open(waiting.pop())
        for link in page.soup.select("a[href]"):
            address = urlsplit(urljoin(page.address, link["href"]))
            if address.netloc or address.path in seen or NOT_PAGES.search(address.path):
                continue
            collection, key = [*address.path.strip("/").split("/"), ""][:2]
            if collection in COLLECTIONS and key:
                keys = records.setdefault(collection, set())
                if key not in keys and len(keys) == RECORDS_OF_A_KIND:
                    continue
                keys.add(key)
            seen.add(address.path)
            waiting.append(f"{address.path}?{address.query}")
        yield page


def test_no_page_of_the_site_shows_a_field_name_or_a_key(editor):
    editor.open("/releases/").press("Cut the release", name="1988.1")
    write("sonars", key="sqs-53", active_range_nm=12)
    write(
        "ships",
        key="us-spruance",
        speed_kts=31,
        citations={"speed_kts": {"source": "Harpoon (Third Edition) Rulebook"}},
    )
    write(
        "forces",
        key="gulf-of-sidra",
        units=[{"side": "Libya", "platform": "Foxtrot", "east_nm": 3, "north_nm": 4}],
    )
    starts = ["/", "/gaps/", "/errata/", "/ships/us-spruance/", "/compare/?pick=Spruance&pick=Osa+II"]
    starts += [f"/matchup/?first=Spruance&second={other}" for other in ("Osa II", "Foxtrot", "SH-2F")]
    starts += ["/compare/?pick=Harpoon&pick=Tomahawk", "/designer/?from=Spruance", "/print/pack/?pick=SH-2F"]
    pages = list(crawl(editor, starts))
    assert len(pages) > 100
    pages += [
        editor.open("/changes/5/").press("Revert"),
        editor.open("/ships/ly-osa-ii/merge/").press("Show", into="Spruance"),
        editor.open("/import/").press("Check it", text="Name,Nation,Sensors,Speed\nTern,Norway,SPS-55,30"),
    ]
    assert sorted(set().union(*map(programmers_words, pages))) == []


def test_nor_do_a_forces_page_its_notices_or_its_forms_errors(editor):
    scenario.add_refit()
    scenario.enter_convoy()
    form = editor.open(f"/{scenario.FORCE}/edit/")
    faults = [
        *(("units.condition", 3, text) for text in ("sunk", "damaged 900", "out of action: SPS-40")),
        *(("units.loadout", 2, text) for text in ("some Harpoon", "2 SET-65")),
        *(("units.aboard", 1, "Nowhere"), ("units.start", 0, "far"), ("airfields.start", 0, "course 090")),
        ("airfields.name", 0, ""),
    ]
    pages = [form.press("Save", scenario.cells(form, fault)) for fault in faults]
    assert {page.status for page in pages} == {400}
    pages += [form, form.press("Save", year="1995"), editor.open("/print/?names=Zzz&year=soon", 400)]
    pages.append(editor.open("/print/pack/?pick=ships/refit").press("Print the pack", year="1960"))
    assert sorted(set().union(*map(programmers_words, pages))) == []


def test_nor_does_a_calculators_refusal(visitor):
    found = set()
    for name, calculator in rules.CALCULATORS.items():
        for text in ("1", "-5") if name != "matchup" else ():
            given = {
                argument.name: (argument.choices or [text])[0]
                for argument in calculator.arguments
                if argument.required
            }
            page = visitor.open(f"/calculators/{name}/").press("Work it out", given)
            found |= programmers_words(page)
    assert sorted(found) == []


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        (
            "/ships/?top_speed_kts__gte=fast",
            400,
            'The filter "Top speed (kts) at least" must be a number, not "fast".',
        ),
        (
            "/aircraft/super-etendard/",
            404,
            "Did you mean Super Etendard (Argentina) or Super Etendard (France)",
        ),
        ("/print/pack/?pick=Super Etendard", 400, "Name one of them: Super Etendard (Argentina)"),
        (
            "/calculators/damage-ratio/?damage=2&remaining_before=10",
            200,
            "There is none when the ship sinks.",
        ),
        ("/calculators/movement/?speed_kts=-5", 400, "Speed (kts) must be a number"),
    ],
)
def test_a_message_has_names_and_labels(starter, client, address, status, words):
    response = client.get(address)
    text = " ".join(BeautifulSoup(response.content, "html.parser").main.get_text(" ").split())
    assert (response.status_code, words in text, PROGRAMMERS.findall(text)) == (status, True, []), text


def test_a_namesake_goes_by_its_nation_in_a_pack(visitor):
    for nation in ("fr", "ar"):
        write("aircraft", name="Etendard", nation=nation, kind="jet", mission=f"Strike {nation}")
    offered = visitor.client.get("/names/?q=Etendard&among=ships,aircraft").json()["results"]
    assert {name["text"] for name in offered} == {"Etendard (France)", "Etendard (Argentina)"}
    page = visitor.open("/print/pack/?pick=aircraft/ar-etendard")
    assert page.soup.select_one("[name='units.platform']")["value"] == "Etendard (Argentina)"
    write("forces", name="Raid", units=[{"side": "Red", "platform": "Etendard (France)"}])
    assert (
        Reader(OPERATOR).document(Reference("forces/raid"))["units"][0]["platform"] == "aircraft/fr-etendard"
    )


def test_an_editors_own_message_stays_as_typed(editor):
    typed = "Check speed_kts of ships/us-spruance"
    editor.open("/ships/us-spruance/edit/").press("Save", crew="300", message=typed)
    assert typed in editor.open("/changes/").text


def test_a_paste_that_is_too_large_is_told_so(editor):
    editor.open("/import/")
    response = editor.client.post("/import/", {"text": "x" * 11 * 2**20})
    assert (response.status_code, b"ANNEX_HOSTS" in response.content) == (400, False)
    assert b"at most 10 MB" in response.content


def test_an_editor_is_told_of_columns_by_label_and_of_a_merge_across_annexes(editor):
    refused = editor.open("/missiles/harpoon/merge/").press("Show", into="SPS-55")
    assert "Harpoon and SPS-55 are in different annexes" in refused.text
    cells = "Table,Row,Column,Value\nspeed-and-course-changes,large,turn_deg,900\n"
    assert (
        "column turn (deg) must be from 0 to 360"
        in editor.open("/import/").press("Check it", text=cells).text
    )
