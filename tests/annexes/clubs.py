"""Several databases that take turns in one test's tables."""

from annexes import exporting, importing
from annexes.models import State
from annexes.models.history import new_epoch
from annexes.reading import Reader
from annexes.schema.collections import collection_of
from annexes.store import documents
from annexes.viewers import OPERATOR
from rules.collections import RULE_DATA
from tests.annexes.maintaining import wipe
from tests.recording import record_rows


class Clubs:
    """Each club starts with a database of its own that holds what the test has entered so far."""

    def __init__(self):
        self.start, self.saved, self.present = record_rows(), {}, "ours"

    def visit(self, name):
        self.saved[self.present] = record_rows()
        wipe()
        self.saved.get(name, self.start)()
        if name not in self.saved:
            State.objects.update(epoch=new_epoch())
        self.present = name


def exported(folder, name, **selection):
    """Export the present database, and return the files as uploads, which no later export can change."""
    target = folder / name
    written = exporting.export(target, exporting.ExportOptions(Reader(OPERATOR), secret=True, **selection))
    return [importing.Upload(path.name, path.read_bytes()) for path in written.files]


def records():
    """Return the entered values of every record but the rule data, by reference."""
    return {
        reference: collection_of(reference).record_of(document)
        for reference, document in documents.fetch_all().items()
        if collection_of(reference).name not in RULE_DATA
    }
