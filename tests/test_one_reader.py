"""The API, the site and the commands give the same answers to the same questions."""

import re
from urllib.parse import urlencode

import orjson
import pytest

from accounts.tokens import issue_token
from annexes.operations import releasing
from tests.api.conftest import Client
from tests.club.people import user_named
from tests.web.visiting import Visitor, text_of_pdf, write


class Api:
    def __init__(self, user, release):
        self.client, self.at = Client(), {"release": release} if release else {}
        if user:
            self.client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user)}")

    def find(self, reference):
        response = self.client.get(f"{reference}/", self.at)
        return response.json()["name"] if response.status_code == 200 else None

    def forces(self):
        return {force["key"] for force in self.client.read("forces/", **self.at)["results"]}

    def messages(self):
        """Return the messages in the feed, up to the release's change, since the feed has no releases."""
        releases = {
            release["name"]: release["change"] for release in self.client.read("releases/")["results"]
        }
        last = releases.get(self.at.get("release"), 10**9)
        return {
            change["message"]
            for change in self.client.read("changes/")["results"]
            if change["change"] <= last
        }

    def print(self, reference, **options):
        form = "pack" if reference.startswith("forces") else "form1"
        response = self.client.get(f"{reference}/{form}.pdf", self.at | options)
        return text_of_pdf(response.content) if response.status_code == 200 else None


class Site:
    def __init__(self, user, release):
        self.visitor, self.at = Visitor(user), {"release": release} if release else {}

    def find(self, reference):
        found = self.visitor.client.get(f"/{reference}/", self.at).status_code == 200
        return self._open(f"/{reference}/").soup.h1.find(string=True).strip() if found else None

    def forces(self):
        return set(re.findall(r'href="/forces/([a-z-]+)/', str(self._open("/forces/").soup.main)))

    def messages(self):
        text = self._open("/changes/").text
        return {message for message in MESSAGES if message in text}

    def print(self, reference, **options):
        response = self.visitor.client.get(f"/{reference}/sheet.pdf", self.at | options)
        return text_of_pdf(response.content) if response.status_code == 200 else None

    def _open(self, address):
        return self.visitor.open(f"{address}?{urlencode(self.at)}" if self.at else address)


class Commands:
    def __init__(self, user, release, annex, folder):
        flags = [*([] if user else ["--public"]), *(["--release", release] if release else [])]
        self.run, self.folder = lambda *arguments: annex(*arguments, *flags), folder
        self.secret = ["--secret"] if user else []

    def find(self, reference):
        shown = self.run("show", reference, "--json")
        return None if shown.code else shown.json["name"]

    def forces(self):
        assert self.run("export", self.folder / "all.json", *self.secret).code == 0
        exported = orjson.loads((self.folder / "all.json").read_bytes())
        return {force["key"] for force in exported["collections"]["forces"]}

    def messages(self):
        return {change["message"] for change in self.run("history", "--json").json}

    def print(self, reference, **options):
        flags = [part for name, value in options.items() for part in (f"--{name}", value)]
        subject = ["--force", reference] if reference.startswith("forces") else [reference]
        printed = self.run("print", *subject, *flags, "-o", self.folder / "out.pdf")
        return None if printed.code else text_of_pdf((self.folder / "out.pdf").read_bytes())


MESSAGES = {"Plan the ambush", "Rename her", "Add a convoy"}


@pytest.fixture
def entrances(fleet, annex, tmp_path):
    write("forces", "Plan the ambush", name="Ambush", units=["Blue: Spruance"])
    releasing.create_release("first")
    write("ships", "Rename her", key="us-spruance", name="Spruance II")
    write("forces", "Add a convoy", name="Convoy", units=["Blue: ships/us-spruance"], published=True)

    def entrances(editor=False, release=None):
        user = user_named("ann") if editor else None
        return Api(user, release), Site(user, release), Commands(user, release, annex, tmp_path)

    return entrances


@pytest.mark.parametrize(
    ("editor", "release", "ship", "forces", "messages"),
    [
        (False, None, "Spruance II", {"convoy"}, {"Rename her", "Add a convoy"}),
        (True, None, "Spruance II", {"convoy", "ambush"}, MESSAGES),
        (False, "first", "Spruance", set(), set()),
        (True, "first", "Spruance", {"ambush"}, {"Plan the ambush"}),
    ],
)
def test_find_list_history_and_print(entrances, editor, release, ship, forces, messages):
    printouts = set()
    for entrance in entrances(editor, release):
        assert entrance.find("ships/us-spruance") == ship, entrance
        assert {key for key in ("ambush", "convoy") if entrance.find(f"forces/{key}")} == forces, entrance
        assert entrance.forces() == {"gulf-of-sidra", *forces}, entrance
        assert entrance.messages() & MESSAGES == messages, entrance
        printouts.add((entrance.print("ships/us-spruance"), entrance.print("forces/ambush")))
    ((sheet, pack),) = printouts
    assert ("Spruance II" in sheet) == (release is None)
    assert (pack is not None) == editor


def test_each_takes_the_print_options_that_any_takes(entrances):
    everyone = entrances()
    for options in [{"system": "harpoon-3"}, {"scale": "1200"}, {"paper": "Letter", "distances": "inches"}]:
        (sheet,) = {entrance.print("ships/us-spruance", **options) for entrance in everyone}
        assert "Spruance" in sheet
    for options in [{"system": "chess"}, {"scale": "0"}, {"paper": "a9"}]:
        assert {entrance.print("ships/us-spruance", **options) for entrance in everyone} == {None}


def test_an_option_that_has_no_effect_gets_a_notice(fleet, annex, tmp_path):
    printed = annex("print", "Spruance", "--scale", "1200", "-o", tmp_path / "out.pdf")
    assert (printed.code, "The scale has no effect" in printed.err) == (0, True)
