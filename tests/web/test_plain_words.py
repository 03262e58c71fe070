"""No page shows a field's name or a record's key."""

import re
from urllib.parse import urljoin, urlsplit

import rules
from annexes.schema.collections import COLLECTIONS
from tests.web.visiting import write

PROGRAMMERS = re.compile(
    rf"\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b|(?<![\w/])(?:{'|'.join(COLLECTIONS)})/[a-z0-9-]+"
    r"|\b(?:us-spruance|ly-osa-ii|su-foxtrot|us-sh-2f-seasprite|gulf-of-sidra)\b| --[a-z]|\bspeed kts\b"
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
