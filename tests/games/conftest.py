import pytest

from tests.games.table import Table


@pytest.fixture
def table(fleet):
    """Return a game of Gulf of Sidra: A1 is a Spruance, A2 and A3 her helicopters, and B1 and B2 Osas."""
    return Table()
