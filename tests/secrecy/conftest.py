import pytest

from tests.annexes.maintaining import enter_fleet
from tests.web.conftest import _quick_templates, editor, visitor  # noqa: F401


@pytest.fixture
def fleet(empty, settings):
    """Enter a small catalog and lift the costly rate limit, since the sweep prints and exports it often."""
    settings.ANNEX_RATES = settings.ANNEX_RATES | {"costly": 10**6}
    enter_fleet()
