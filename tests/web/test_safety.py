"""Users' text stays text, nothing comes from another host, and failures are plain pages."""

import pytest
from django.db import OperationalError
from django.http import HttpResponse

from annexes.operations import releasing
from annexes.problems import Busy
from tests.web.visiting import write
from web.middleware import POLICY, ContentSecurityPolicy

MARKUP = "<i id=x>'&</i>"


def test_markup_in_any_text_is_shown_as_typed(editor):
    releasing.create_release("first", message=MARKUP)
    write("nations", key="xx", name=MARKUP)
    write("sources", key="xx", name=MARKUP, author=MARKUP, url=MARKUP)
    write("guns", key="xx", name=MARKUP, surface_range_nm=5)
    mounts = [{"arcs": [["F"]], "count": 1, "weapon": "guns/xx", "name": MARKUP}]
    texts = dict.fromkeys(["name", "propulsion", "remarks"], MARKUP)
    write(
        "ships",
        MARKUP,
        key="xx",
        nation="xx",
        mounts=mounts,
        sources=["xx"],
        hulls=[{"name": MARKUP}],
        **texts,
    )
    units = [{"side": MARKUP, "platform": "ships/xx", "name": MARKUP}]
    write("forces", key="xx", name=MARKUP, units=units, sides=[{"name": MARKUP, "orders": MARKUP}])
    write(
        "tables", key="xx", name=MARKUP, columns=[{"name": MARKUP, "label": MARKUP}], rows=[{MARKUP: MARKUP}]
    )
    pages = [
        f"/{name}/xx/{page}"
        for name in ("ships", "guns", "sources", "forces", "tables")
        for page in ("", "edit/")
    ]
    pages += [
        "/",
        "/ships/",
        "/ships/xx/history/",
        "/changes/",
        "/errata/",
        "/releases/",
        "/gaps/",
        "/print/",
    ]
    pages += ["/compare/?pick=ships/xx", "/matchup/?first=ships/xx&second=Spruance", "/designer/?from=xx"]
    for address in [*pages, "/search/?q=<i id=x>'%26</i>"]:
        page = editor.open(address)
        assert (MARKUP in page.text, page.soup.select("#x")) == (True, []), address
    assert MARKUP in editor.open("/ships/xx/").texts("svg.deck-plan")[0]
    deleted = editor.open("/forces/xx/delete/").press("Delete")
    assert (f"Deleted {MARKUP}" in deleted.text, deleted.soup.select("#x")) == (True, [])


@pytest.mark.parametrize(
    ("address", "linked"),
    [
        ("https://example.org/a?b=1&c=2", True),
        ("HTTP://example.org", True),
        ("javascript:alert(1)//https://example.org", False),
        ("data:text/html,x", False),
        ("//example.org", False),
    ],
)
def test_only_web_addresses_become_links(visitor, address, linked):
    write("sources", name="Somewhere", url=address)
    page = visitor.open("/sources/somewhere/")
    assert address in page.text
    assert (address in [link["href"] for link in page.soup.select("a")]) == linked


@pytest.mark.parametrize(("address", "status"), [("/", 200), ("/ships/us-spruance/", 200), ("/nowhere", 404)])
def test_a_page_loads_only_from_this_host_and_says_so(visitor, address, status):
    page = visitor.open(address, status)
    assert page.response["Content-Security-Policy"] == POLICY
    assert POLICY.startswith("default-src 'self';")
    loaded = [tag.get("src") or tag["href"] for tag in page.soup.select("script, img, link")]
    assert loaded
    assert all(url.startswith("/static/") and visitor.client.get(url).status_code == 200 for url in loaded)
    assert not page.soup.select("style, [style]")


def test_a_response_keeps_its_own_policy(rf):
    own = HttpResponse(headers={"Content-Security-Policy": "default-src 'none'"})
    assert (
        ContentSecurityPolicy(lambda request: own)(rf.get("/"))["Content-Security-Policy"]
        == "default-src 'none'"
    )


def test_an_unknown_host_is_refused_with_advice(visitor):
    response = visitor.client.get("/", headers={"Host": "elsewhere.example"})
    assert (response.status_code, b"ANNEX_HOSTS" in response.content) == (400, True)


def failing(error):
    def fail(*args, **options):
        raise error

    return fail


def test_a_busy_database_is_503_with_a_time_to_try_again(editor, monkeypatch):
    monkeypatch.setattr("web.editing.saving.apply", failing(Busy("The database is busy.")))
    page = editor.open("/ships/us-spruance/edit/").press("Save", crew="1")
    assert (page.status, page.response["Retry-After"], page.texts("h1")) == (503, "5", ["Busy"])


@pytest.mark.parametrize("private", [False, True])
def test_an_outage_is_a_plain_page_that_needs_no_database(editor, settings, monkeypatch, private):
    settings.ANNEX_PRIVATE = private
    outage = failing(OperationalError("disk /srv/annex is gone"))
    with monkeypatch.context() as patch:
        patch.setattr("django.db.backends.utils.CursorWrapper.execute", outage)
        page = editor.open("/ships/", 503)
    assert page.texts("h1") == ["The database cannot be used"]
    assert "/srv" not in page.source


@pytest.mark.parametrize(
    "address",
    [
        *(
            "/search/?q=%00",
            "/ships/?name__contains=%00",
            "/ships/?page=-1",
            "/ships/?ordering=x",
            "/names/?q=%00",
        ),
        *(
            "/compare/?pick=%00",
            "/matchup/?first=%00&second=",
            "/designer/?name=%00&nation=%00",
            "/designer/?from=%00",
        ),
        *("/print/pack/?pick=%00", "/errata/?from=%00", f"/changes/{10**30}/", "/calculators/none/"),
        *("/workbook.xlsx?force=%00", "/gaps/?level=x&annex=%00", "/ships/-/", "/ships/?x=", "/import/x/"),
    ],
)
def test_an_odd_address_is_answered_without_a_crash(editor, address):
    assert editor.client.get(address, follow=True).status_code in {200, 400, 404}
