import pytest

from tests.pdf.fleet import fleet


@pytest.fixture(scope="session")
def job():
    """Return a print job of the test fleet on A4. `dataclasses.replace` gives it other options."""
    return fleet().job()


@pytest.fixture
def catalog():
    """Return the test fleet's records, for a test to add to."""
    return fleet()
