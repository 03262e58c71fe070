import pytest

from tests.annexes.maintaining import enter_fleet
from tests.club.people import Person
from tests.web.conftest import _quick_templates  # noqa: F401
from tests.web.visiting import Visitor


@pytest.fixture
def catalog(empty):
    """Fill the database with Oslo, Storm, the Lynx, their systems and the published force Fjord."""
    enter_fleet()


@pytest.fixture
def visitor(catalog):
    return Visitor()


@pytest.fixture
def member(catalog):
    return Person("kim", "member")


@pytest.fixture
def editor(catalog):
    return Person("eve", "editor")


@pytest.fixture
def administrator(catalog):
    return Person("ada", "administrator")
