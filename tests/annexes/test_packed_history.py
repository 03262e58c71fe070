"""A revision that was only recompiled is stored packed, and reads as if it were whole."""

from django.db.models import Sum
from django.db.models.functions import Length

from annexes.models import Document, Revision
from annexes.operations import releasing
from annexes.reading import Reader
from annexes.reading.filters import Query
from annexes.schema.collections import COLLECTIONS
from annexes.store import documents
from annexes.writing import recompile
from rules.references import Reference
from tests.web.visiting import write

SPRUANCE = Reference("ships/us-spruance")


def test_each_packed_revision_reads_as_the_document_was(fleet):
    seen = {}
    for reach in (70, 80, 90):
        change = write("missiles", key="harpoon", max_range_nm=reach).change
        releasing.create_release(name=f"r{reach}", message="", author="")
        seen[f"r{reach}", change] = Reader().document(SPRUANCE)
    for (release, change), document in seen.items():
        assert (
            Reader(release=release).document(SPRUANCE) == Reader().document_at(SPRUANCE, change) == document
        )
    latest = Reader().history.record_edits(SPRUANCE, 1)[0]
    assert ('"range_nm":80' in latest.before, latest.after) == (True, documents.bodies([SPRUANCE])[SPRUANCE])
    stored = Revision.objects.filter(key=SPRUANCE.key, action="recompiled").aggregate(all=Sum(Length("body")))
    assert stored["all"] < len(latest.after) / 4


def test_an_upgrade_writes_the_cards_that_are_missing(fleet):
    Document.objects.update(card=None)
    recompile(message="Upgraded")
    assert len(Reader().select(Query(COLLECTIONS["ships"]))) == 3
