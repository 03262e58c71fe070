import pytest

from annexes.drafts import Draft, Scope
from annexes.problems import Refused
from annexes.store import documents
from annexes.writing import apply
from tests.annexes.maintaining import operator


@pytest.fixture
def write():
    def write(collection, scope=Scope.FIELDS, **values):
        return apply([Draft(collection, values, scope)], message="A test", author=operator("ann"))

    return write


@pytest.fixture
def refusal(write):
    def refusal(collection, **values):
        with pytest.raises(Refused) as caught:
            write(collection, **values)
        return str(caught.value)

    return refusal


@pytest.fixture
def read():
    return lambda reference: documents.fetch([reference]).get(reference)
