"""Installations for real processes to work on, which last as long as a module's tests."""

import pytest

from tests.installations import POSTGRESQL, create, drop_database


@pytest.fixture(scope="module")
def install(tmp_path_factory, originals):
    """Yield a function that returns a new installation.

    No command has run in it, unless it is a copy of the original `empty`, `fleet` or `starter`.
    """
    made = []

    def install(kind=None):
        home = tmp_path_factory.mktemp("home")
        made.append(originals.copy(kind, home) if kind else create(home, POSTGRESQL))
        return made[-1]

    yield install
    for installation in made:
        drop_database(installation.url)


@pytest.fixture(scope="module")
def with_fleet(install):
    return lambda: install("fleet")
