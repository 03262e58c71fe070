"""`annex game`, and `annex serve --lan` with no real network."""

import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.test import Client as Browser

from games.models import Game

serve = import_module("config.management.commands.serve")


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path, monkeypatch):
    settings.ANNEX_HOME, settings.ALLOWED_HOSTS = tmp_path, ["localhost", "testserver"]
    monkeypatch.setenv("ANNEX_HOSTS", "")


@pytest.fixture
def network(monkeypatch):
    """Return a function that gives the machine these addresses, and returns a list of what is served."""

    def join(*addresses):
        served, ips = (
            [],
            [SimpleNamespace(ip=address) for address in ("127.0.0.1", ("::1", 0, 0), *addresses)],
        )
        monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
        monkeypatch.setattr(serve, "_free_address", lambda host, port: host)
        monkeypatch.setattr(serve.server, "serve", lambda *arguments: served.append(arguments))
        return served

    return join


def links_in(run):
    assert run.code == 0, run.err
    return dict(re.findall(r"^(.+): (http\S+)$", run.out, re.MULTILINE))


def test_the_command_prints_a_working_link_for_each_seat(fleet, annex):
    run = annex("game", "Gulf of Sidra")
    assert list(links_in(run)) == ["Referee", "United States", "Libya"]
    assert "annex serve --lan" in run.err
    assert b"B1 Osa II" in Browser().get(links_in(run)["Libya"]).content


def test_a_game_is_listed_relinked_and_deleted(fleet, annex):
    first, key = links_in(annex("game", "gulf-of-sidra")), Game.objects.get().key
    assert key in annex("game", "--list").out
    again = links_in(annex("game", "--links", key, "--replace", "referee"))
    assert [seat for seat in first if first[seat] != again[seat]] == ["Referee"]
    assert "no seat" in annex("game", "--links", key, "--replace", "Italy").err
    assert (annex("game", "--delete", key).code, Game.objects.count()) == (0, 0)
    assert "There is no game" in annex("game", "--links", key).err


def test_lan_serves_every_network_and_puts_the_likeliest_address_in_the_links(
    fleet, annex, network, settings
):
    served = network("172.17.0.1", "169.254.3.3", "192.168.1.20")
    said = annex("serve", "--lan").err
    assert (served, settings.ALLOWED_HOSTS[2:]) == ([("0.0.0.0", 8000, 1)], ["192.168.1.20", "172.17.0.1"])
    assert "Serving Harpoon Annex at http://192.168.1.20:8000/" in said
    links = links_in(annex("game", "gulf-of-sidra"))
    page = Browser().get(f"{links['Referee']}links/", headers={"Host": "localhost:8000"}).content.decode()
    assert links["Libya"].startswith("http://192.168.1.20:8000/play/")
    assert (links["Libya"] in page, "only on this computer" in page) == (True, False)


def test_lan_with_no_network_says_so(fleet, annex, network):
    served = network()
    assert ("on no network" in annex("serve", "--lan").err, served) == (True, [])
