"""After any kind of write, no route or default export gives away a secret force's name, orders or source."""

import re

import orjson
import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.tokens import issue_token
from annexes.models import Document, Release
from annexes.operations import backup, releasing
from tests.annexes.maintaining import document, edit, latest, thin_out
from tests.api.conftest import Client
from tests.secrecy.sweeping import read_files, sweep

NAME, ORDERS, SOURCE = "Operation Zebrafish", "Strike at Narvik", "Sealed Quokka papers"
KEY = "operation-zebrafish"
FORCE = f"forces/{KEY}"
TELLTALES = re.compile("zebrafish|narvik|quokka", re.IGNORECASE)
RECORD = {
    "name": NAME,
    "sides": [{"name": "Red", "orders": ORDERS}],
    "units": ["Red: Oslo", "Red: Storm"],
    "sources": [SOURCE],
}


class Club:
    """The ways in which an editor writes. A `create_` enters the force, and a `then_` finds it there."""

    def __init__(self, site, annex, folder):
        self.site, self.annex, self.folder = site, annex, folder
        self.api = Client()
        self.api.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(User.objects.get())}")

    def run(self, *arguments):
        done = self.annex(*arguments)
        assert done.code == 0, done.err

    def import_file(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        self.run("import", self.folder / name)

    def publish(self):
        self.site.open(f"/{FORCE}/").press("Publish")
        assert document(FORCE)["published"]
        return latest()

    def create_on_the_site(self):
        typed = {"sides.name": ["Red"], "sides.orders": [ORDERS], "units.side": ["Red"]}
        typed |= {"units.platform": ["Oslo"], "units.count": ["1"]}
        typed |= {"sides.team": ["Quokka"], "airfields.side": ["Red"], "airfields.name": ["Narvik"]}
        self.site.open("/new/forces/").press("Save", typed, name=NAME, sources=SOURCE)

    def create_in_a_batch(self):
        operations = [
            {"action": "create", "collection": "sources", "record": {"name": SOURCE}},
            {"action": "create", "collection": "forces", "record": RECORD},
            {"action": "update", "collection": "ships", "key": "no-storm", "record": {"crew": 19}},
        ]
        assert self.api.post("batch/", {"message": ORDERS, "operations": operations}).status_code == 200

    def create_from_a_table(self):
        sides = orjson.dumps(RECORD["sides"]).decode().replace('"', '""')
        self.import_file("forces.csv", f'Name,Sides,Units,Sources\n{NAME},"{sides}",Red: Oslo,{SOURCE}\n')

    def create_from_a_listing(self):
        listing = f"{NAME}\nAnnex: forces\nSources: {SOURCE}\nSide: Red\nOslo\nOrders: {ORDERS}\n"
        self.import_file("zebrafish.txt", listing)

    def create_from_json(self, **more):
        dump = {"format": 1, "collections": {"forces": [RECORD | more]}}
        self.import_file("zebrafish.json", orjson.dumps(dump).decode())

    def then_edit_on_the_site(self):
        self.site.open(f"/{FORCE}/edit/").press("Save", seed="4")

    def then_write_through_the_api(self):
        assert self.api.post("forces/", RECORD | {"name": f"{NAME} II"}).status_code == 201
        assert self.api.patch(f"ships/no-storm/?message=For {NAME}", {"crew": 20}).status_code == 200

    def then_import_gaps(self):
        self.run("export", self.folder / "gaps", "--gaps", "--force", KEY)
        gaps = (self.folder / "gaps" / "ships.csv").read_bytes().replace(b"150 (estimated)", b"151")
        upload = SimpleUploadedFile("zebrafish-gaps.csv", gaps)
        self.site.open("/import/").press("Check it", files=upload).press("Confirm")

    def then_copy_from_the_book(self):
        self.site.open(f"/{FORCE}/book/").press("Save", {"missiles.penguin.speed_kts": "4.5"})

    def then_revert(self):
        self.run("revert", edit("ships/no-storm", crew=21, message=f"Figures from the book for {NAME}"))

    def then_rename(self):
        edit(FORCE, name="Exercise Marlin")

    def then_publish_and_unpublish(self):
        self.publish()
        edit("ships/no-storm", crew=22, message=f"Figures from the book for {NAME}")
        releasing.create_release("later", message=f"With {NAME}")
        assert self.api.patch(f"{FORCE}/", {"published": False}).status_code == 200

    def then_publish_and_revert(self):
        self.run("revert", self.publish())

    def then_cite_its_source_and_revert(self):
        self.run("revert", edit("ships/no-storm", sources=[SOURCE]))

    def then_merge(self):
        self.run("merge", "ships/no-storm", "ships/no-oslo")
        self.run("merge", FORCE, "forces/fjord")

    def then_move(self):
        self.run("move", "missiles/penguin", "asw-weapons")

    def then_delete(self):
        self.run("delete", FORCE)

    def then_play(self):
        self.site.open(f"/{FORCE}/").press("Play")

    def then_release(self):
        self.site.open("/releases/").press("Cut the release", name="later", message=f"Ready for {NAME}")

    def then_recompile(self):
        stale = orjson.dumps(document(FORCE) | {"derived": {}}).decode()
        Document.objects.filter(key=KEY).update(body=stale)
        self.run("verify", "--repair")


def leaks(texts):
    return {place: found[0] for place, text in texts.items() if (found := TELLTALES.search(text))}


def assert_no_leak(club, visitor):
    """Assert that no answer to a visitor and no default export holds a secret.

    Releases and the slower exports are swept only after the writes that cut a release.
    """
    thin_out()
    release = Release.objects.filter(name="later").values_list("name", flat=True).first()
    exported = club.folder / "exported"
    exported.mkdir()
    for name in ["all.json", "all.txt", "all.sqlite", "tables"]:
        club.run("export", exported / name)
    if release:
        club.run("export", exported / "later.xlsx", "--release", release)
        club.run("export", "--static", exported / "static")
    assert leaks(sweep(visitor.client, release) | read_files(exported)) == {}


@pytest.fixture
def club(editor, annex, tmp_path):
    releasing.create_release("before")
    return Club(editor, annex, tmp_path)


@pytest.mark.parametrize("write", [name for name in vars(Club) if name.startswith(("create_", "then_"))])
def test_nothing_leaks_after(club, visitor, write):
    if write.startswith("then_"):
        club.create_from_json()
    before = latest()
    getattr(club, write)()
    assert latest() > before or write in ("then_play", "then_release")
    if write.startswith("create_"):
        force = document(FORCE)
        assert (force["sides"][0]["orders"], force["sources"]) == (ORDERS, ["sealed-quokka-papers"])
    assert_no_leak(club, visitor)


def test_nothing_leaks_after_a_restore(transactional_db, club, visitor):
    club.create_from_json()
    backup.backup(club.folder / "club.zip")
    club.publish()
    assert visitor.open(f"/{FORCE}/").status == 200
    backup.restore(club.folder / "club.zip", replace=True)
    assert_no_leak(club, visitor)


def test_the_sweep_finds_a_published_force_in_every_kind_of_answer(club, visitor):
    club.create_from_json(published=True)
    assert set(leaks(sweep(visitor.client))) >= {
        *("/", "/forces/", "/sources/", "/changes/", "/search/?q=sealed", "/names/?q=zebrafis"),
        *("/errata/?from=before", "/errata.pdf?from=before", "/workbook.xlsx", "/catalog.sqlite"),
        *(f"/{FORCE}/sheet.pdf", f"/{FORCE}/simplot.json", "/api/v1/forces/operation-zebrafis/"),
        *("/api/v1/changes/", "/api/v1/dump.json", f"/api/v1/{FORCE}/pack.pdf"),
    }
