"""The system's Chromium, and a real `annex serve` whose first account is made through the printed link."""

import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect, sync_playwright

from tests.web.visiting import PASSWORD

ROOT = Path(__file__).parents[3]
PATIENCE_MS = 15_000
UNWANTED = [
    # Each of these starts a process for every window.
    *("SpareRendererForSitePerProcess", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI"),
    # This list replaces Playwright's, so it repeats those that matter here.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "AimEnabled"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch", "Translate"),
    *("ThirdPartyStoragePartitioning", "AvoidCorsURLLoaderRestartOnRedirect"),
    "SkipListAccountsWithoutGaiaCookies",
]
# No page takes a seed, and the server would pick another for each run.
SAME_DICE = """CREATE TRIGGER same_dice AFTER INSERT ON games_game
BEGIN UPDATE games_game SET seed = '1' WHERE id = NEW.id; END"""
LEAN = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(UNWANTED)}"]


@dataclass
class Site:
    address: str
    setup_link: str
    login: dict | None = None
    """The editor's cookies, once the link has been used."""


@pytest.fixture(scope="session")
def chromium():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "The browser tests need Chromium, and none is on PATH."
        )
    return found


@pytest.fixture(scope="session")
def site(chromium, originals, tmp_path_factory):
    yield from serve(originals, "fleet", tmp_path_factory.mktemp("site"))


def serve(originals, catalog, home):
    """Yield the site of a server that has a copy of the named catalog, and then stop it."""
    environment = originals.copy(catalog, home, server="").environment
    with closing(sqlite3.connect(home / "annex.sqlite3")) as database:
        database.execute(SAME_DICE)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = home / "log"
    command = [sys.executable, ROOT / "manage.py", "serve", "--port", str(port), "--workers", "1"]
    with log.open("w") as output, subprocess.Popen(command, env=environment, stderr=output) as server:
        try:
            _wait_for(server, port, log)
            yield Site(f"http://127.0.0.1:{port}", re.search(r"http\S+/setup/\S+", log.read_text())[0])
        finally:
            server.terminate()
    assert "Traceback" not in log.read_text()


def _wait_for(server, port, log):
    for _ in range(6000):
        assert server.poll() is None, log.read_text()
        with socket.socket() as probe:
            if "/setup/" in log.read_text() and probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError("The server never listened.")


# Django refuses queries while Playwright's event loop runs, so the browser must not outlive these modules.
@pytest.fixture(scope="module")
def launch(chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch, executable_path=chromium, args=LEAN)


@pytest.fixture(scope="module")
def browser(launch):
    return launch()


@pytest.fixture(autouse=True)
def _clicks_wait_for_scripts(monkeypatch):
    """Make a click wait until the page that it opens has loaded.

    Playwright goes on once that page begins to arrive, so a test could type before any script listens.
    """

    def then_wait(act):
        def act_and_wait(locator, **options):
            act(locator, **options)
            locator.page.wait_for_load_state()

        return act_and_wait

    monkeypatch.setattr(Locator, "click", then_wait(Locator.click))
    monkeypatch.setattr(Locator, "tap", then_wait(Locator.tap))


@pytest.fixture
def open_page(browser, site):
    """Yield a function that opens a page in a new window.

    A script error, a blocked load or a request to another host fails the test.
    """
    contexts, faults = [], []

    def open_page(*, editor=False, **options):
        if editor and not site.login:
            site.login = _first_account(open_page(), site)
        context = browser.new_context(
            base_url=site.address, storage_state=site.login if editor else None, **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        context.on("request", lambda sent: _elsewhere(sent.url, site) and faults.append(sent.url))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def _elsewhere(url, site):
    return url.startswith("http") and not url.startswith(site.address)


def _first_account(page, site):
    page.goto(site.setup_link)
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()
    expect(page.get_by_text("Your account is ready")).to_be_visible()
    return page.context.storage_state()
