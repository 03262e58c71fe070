import shutil
import subprocess
from itertools import count

import pytest

from annexes import exporting
from annexes.operations import starter
from annexes.reading import Reader
from annexes.store import documents
from annexes.viewers import OPERATOR
from tests.annexes.clubs import Clubs, exported
from tests.annexes.exporting.swapping import STARTER
from tests.annexes.maintaining import assert_documents, bring_in, enter_fleet, thin_out, wipe
from tests.recording import enter_once


@pytest.fixture
def export(tmp_path):
    def write(name, release=None, **selection):
        exporting.export(
            tmp_path / name, exporting.ExportOptions(Reader(OPERATOR, release), secret=True, **selection)
        )
        return tmp_path / name

    return write


@pytest.fixture
def start_afresh(db, first_start):
    """Return a function that resets the database as `annex init --empty` leaves it.

    A database that was thinned out is thinned out again.
    """

    def start():
        was_thin = not documents.fetch(["nations/se"])
        wipe()
        first_start("empty")
        if was_thin:
            thin_out()

    return start


@pytest.fixture
def assert_rebuilds(start_afresh):
    """Return a function that asserts that the files rebuild the present documents.

    They must change nothing where they came from, and give the same documents in an empty database.
    """

    def check(*files):
        expected = documents.bodies()
        bring_in(*files)
        assert_documents(expected)
        start_afresh()
        bring_in(*files)
        assert_documents(expected)

    return check


@pytest.fixture
def libreoffice(tmp_path):
    if not (program := shutil.which("soffice")):
        pytest.skip("LibreOffice (soffice) is not installed, so it cannot open and save a workbook.")

    def resave(*paths, kind="xlsx"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [
            program,
            profile,
            "--headless",
            "--convert-to",
            kind,
            "--outdir",
            tmp_path / "saved",
            *paths,
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return [tmp_path / "saved" / f"{path.stem}.{kind}" for path in paths]

    return resave


@pytest.fixture
def fleet(empty):
    thin_out()
    enter_fleet()


@pytest.fixture(scope="session")
def install_small_catalog(first_start, tmp_path_factory):
    def install():
        folder = tmp_path_factory.mktemp("starter")
        first_start("empty")
        thin_out()
        for name, text in STARTER.items():
            (folder / name).write_text(text)
        starter.load_starter(
            [starter.fixture_files()[0], *(folder / name for name in STARTER)], message="Starter catalog"
        )
        thin_out()

    return install


@pytest.fixture
def clubs(db, install_small_catalog):
    """Return a `Clubs`, whose databases were each installed with one small starter catalog."""
    enter_once(install_small_catalog)
    return Clubs()


@pytest.fixture
def send(tmp_path):
    numbers = count()

    def export(name="all.json", **selection):
        (folder := tmp_path / str(next(numbers))).mkdir()
        return exported(folder, name, **selection)

    return export
