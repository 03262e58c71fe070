"""No printout is longer than the limit, and a long one leaves a share for the short ones."""

import threading

import pytest

import pdf.layout.pages
from annexes import shares
from annexes.drafts import Draft
from annexes.operations import releasing
from annexes.reading import PrintRequest, Reader, page_limits
from annexes.writing import apply
from pdf.surface import Surface
from tests.web.visiting import write

LONG_LOGS = "log_per_unit=true&log_pages=20"


@pytest.fixture
def swarm(fleet):
    write("forces", name="Swarm", published=True, units=["Red: 1000 ships/ly-osa-ii"])


@pytest.fixture
def no_layout(monkeypatch):
    monkeypatch.setattr(pdf.layout.pages, "text_area", lambda paper: pytest.fail("A page was laid out."))
    monkeypatch.setattr(Surface, "page", lambda *_: pytest.fail("A page was drawn."))


def use_up(monkeypatch, kind):
    monkeypatch.setitem(shares._free, kind, threading.Semaphore(0))


@pytest.mark.usefixtures("swarm", "no_layout")
@pytest.mark.parametrize(
    "address",
    [
        f"/forces/swarm/sheet.pdf?{LONG_LOGS}",
        "/forces/swarm/sheet.pdf?one_per_page=true",
        "/forces/swarm/sheet.pdf?form=1",
        "/forces/swarm/sheet.pdf?system=cas",
        f"/api/v1/forces/swarm/pack.pdf?{LONG_LOGS}",
        f"/api/v1/forces/swarm/form3.pdf?{LONG_LOGS}",
    ],
)
def test_a_visitors_long_printout_is_refused_before_any_page_is_made(client, address):
    response = client.get(address)
    assert response.status_code == 400
    assert all(words in response.text for words in ("limit of 300 pages", "one side", "logged in"))


@pytest.mark.usefixtures("no_layout")
def test_the_pack_page_keeps_what_was_typed_and_says_how_to_print_less(visitor):
    units = {"units.side": ["Red"], "units.platform": ["Osa II"], "units.count": ["1000"]}
    page = visitor.open("/print/pack/").press("Print the pack", units, log_per_unit="on", log_pages="20")
    assert "fewer pages of log" in page.texts("[role=alert]")[0]
    assert (page.status, page.typed("units.count")[0], page.typed("log_pages")) == (400, "1000", "20")


@pytest.mark.usefixtures("swarm", "no_layout")
def test_editors_and_commands_have_a_higher_limit(editor, annex, tmp_path):
    assert "limit of 10,000 pages" in editor.open(f"/forces/swarm/sheet.pdf?{LONG_LOGS}", 400).text
    for viewer in ([], ["--public"]):
        logs = ["--log-per-unit", "--log-pages", 20]
        run = annex("print", "--force", "swarm", *logs, *viewer, "-o", tmp_path / "swarm.pdf")
        assert (run.code, "limit of 10,000 pages" in run.err) == (1, True)
    assert not list(tmp_path.iterdir())


def test_a_printout_whose_length_only_the_layout_shows_is_refused_before_drawing(visitor, monkeypatch):
    monkeypatch.setattr(page_limits, "MOST_FOR_VISITORS", 10)
    monkeypatch.setattr(Surface, "page", lambda *_: pytest.fail("A page was drawn."))
    write("forces", name="Squadron", published=True, units=["Blue: 4 Spruance"])
    assert "limit of 10 pages" in visitor.open("/forces/squadron/sheet.pdf", 400).text


def test_a_printout_of_exactly_the_limit_prints(visitor):
    write("forces", name="Boats", published=True, units=["Red: 15 ships/ly-osa-ii"])
    address = f"/forces/boats/sheet.pdf?form=3&{LONG_LOGS}"
    assert visitor.open(address).response.content.count(b"/Type /Page\n") == 15 * 20
    write("forces", key="boats", units=["Red: 16 ships/ly-osa-ii"])
    visitor.open(address, 400)


@pytest.mark.parametrize(
    "address",
    [
        "/print/download/",
        "/print/download/?card=harpoon-3",
        "/forces/boats/sheet.pdf",
        "/forces/boats/sheet.pdf?system=mnr",
        "/errata.pdf",
    ],
)
def test_the_limit_is_exact_where_only_layout_tells_the_length(visitor, editor, monkeypatch, address):
    releasing.create_release("first")
    write("forces", name="Boats", published=True, units=["Red: 30 ships/ly-osa-ii"])
    write("ships", key="us-spruance", remarks="A long story.\n" * 100)
    pages = editor.open(address).response.content.count(b"/Type /Page\n")
    monkeypatch.setattr(page_limits, "MOST_FOR_VISITORS", pages)
    visitor.open(address)
    monkeypatch.setattr(page_limits, "MOST_FOR_VISITORS", pages - 1)
    assert f"limit of {pages - 1} page" in visitor.open(address, 400).text


def test_the_shortest_sheets_and_listings_are_not_refused_on_an_overestimate(visitor, editor, monkeypatch):
    apply([Draft("aircraft", {"name": f"Kite {n}", "nation": "us"}) for n in range(200)])
    write("forces", name="Kites", published=True, units=["Red: 400 Kite 1"])
    for address in ("/forces/kites/sheet.pdf?without_card=true", "/print/download/"):
        pages = editor.open(address).response.content.count(b"/Type /Page\n")
        monkeypatch.setattr(page_limits, "MOST_FOR_VISITORS", pages)
        visitor.open(address)


def test_every_shipped_scenario_and_the_book_print_for_a_visitor(starter):
    forces = Reader().revision_numbers(["forces"])
    assert len(forces) >= 6
    for request in [PrintRequest(), *(PrintRequest([force], log_per_unit=True) for force in forces)]:
        assert Reader().print(request).pages > 10


def test_visitors_long_printouts_leave_shares_for_sheets_and_editors(visitor, editor, monkeypatch):
    use_up(monkeypatch, shares.LONG_PRINTING)
    sixty_pages = f"/forces/gulf-of-sidra/sheet.pdf?form=3&side=United+States&{LONG_LOGS}"
    assert visitor.open(sixty_pages, 503).response["Retry-After"] == "5"
    editor.open(sixty_pages)
    visitor.open("/ships/us-spruance/sheet.pdf")
    visitor.open("/forces/gulf-of-sidra/sheet.pdf")


def test_a_page_that_lays_nothing_out_needs_no_share(visitor, monkeypatch):
    releasing.create_release("first")
    write("ships", key="us-spruance", crew=300)
    visitor.open("/errata/")
    use_up(monkeypatch, "printing")
    for address in ("/print/", "/print/pack/?pick=Spruance", "/releases/", "/errata/"):
        visitor.open(address)
    write("ships", key="us-spruance", crew=301)
    visitor.open("/errata/", 503)


def test_comparing_one_long_pack_for_errata_is_a_long_job(visitor, editor, monkeypatch):
    write("forces", name="Line", published=True, units=["Blue: 60 Spruance"])
    releasing.create_release("first")
    write("forces", key="line", sea_state=5)
    use_up(monkeypatch, shares.LONG_PRINTING)
    visitor.open("/errata/", 503)
    assert editor.open("/errata/").texts(".run li")[0].startswith("Line")
