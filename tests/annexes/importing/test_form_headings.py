"""Every heading that our own forms print imports, and in the unit that it gives."""

import pytest

from annexes.notation.headings import vocabulary
from annexes.schema.collections import COLLECTIONS
from pdf.annex_book.systems import COLUMNS
from pdf.forms.statistics import STATISTICS

# These head two figures, one above the other.
STACKED = {"Role\nGuidance", "Kts\n{nm}/turn", "Max alt\nMin alt"}


def found(collection, label):
    return vocabulary(COLLECTIONS[collection]).find(label.format(nm="nm", yds="yds"))


@pytest.mark.parametrize("collection", COLUMNS)
def test_the_books_headings_name_their_own_fields(collection):
    read = {label: getattr(found(collection, label), "name", None) for label in COLUMNS[collection].values()}
    assert read == {label: name for name, label in COLUMNS[collection].items()}


@pytest.mark.parametrize("collection", STATISTICS)
def test_the_sheets_headings_import(collection):
    labels = [
        part
        for heading in STATISTICS[collection].columns
        for part in (heading.split("\n") if heading in STACKED else [heading])
    ]
    assert labels
    assert [label for label in labels if not found(collection, label)] == []
