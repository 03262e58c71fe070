"""The estimated and uncited figures, ranked by how widely they are printed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from annexes.reading import book_figures
from annexes.reading.reader import Reader
from annexes.schema.collections import with_dependencies
from annexes.store.documents import Stamp
from rules.collections import PLATFORMS
from rules.records import Record
from rules.references import Reference


@dataclass(frozen=True)
class UnsourcedFigure:
    reference: Reference
    name: str
    """The record's name."""

    field: str
    value: object
    is_estimate: bool
    """Otherwise it was entered as a fact, but cites no source."""

    ships: int
    aircraft: int
    forces: int

    @property
    def printouts(self) -> int:
        return self.ships + self.aircraft + self.forces


def rank_unsourced_figures() -> list[UnsourcedFigure]:
    """Return the public catalog's estimated and uncited figures, the most widely printed first."""
    with Reader().snapshot() as reader:
        return _ranked_figures(reader.stamp())


@lru_cache(maxsize=1)
def _ranked_figures(stamp: Stamp) -> list[UnsourcedFigure]:
    """Return the ranking. It is cached until the next change, which `stamp` stands for."""
    documents = Reader().fetch_all()
    # A ship's sheet only names her aircraft, whose figures are on cards of their own.
    without_aircraft = {
        name: document for name, document in documents.items() if not name.startswith("aircraft/")
    }
    printers: dict[Reference, Counter[str]] = defaultdict(Counter)
    for subject in map(Reference, documents):
        if subject.collection in (*PLATFORMS, "forces"):
            printable = without_aircraft if subject.collection == "ships" else documents
            for used in _records_printed_for(subject, printable):
                printers[used][subject.collection] += 1
    figures = [
        figure
        for reference, counts in sorted(printers.items())
        for figure in _unsourced_figures(reference, documents[reference], counts)
    ]
    return sorted(figures, key=lambda figure: (-figure.printouts, not figure.is_estimate))


def _records_printed_for(subject: Reference, documents: dict[str, Record]) -> list[Reference]:
    """Return the records whose figures a force's pack, or a ship's or an aircraft's own sheet, prints."""
    if subject.collection == "forces":
        return book_figures.records_in_pack(subject, documents)
    used = with_dependencies([subject], documents, in_play=True) & documents.keys()
    return [reference for reference in map(Reference, used) if reference.collection in book_figures.FIGURES]


def _unsourced_figures(
    reference: Reference, document: Record, counts: Counter[str]
) -> Iterator[UnsourcedFigure]:
    """Yield the record's figures that are estimates or cite nothing. The rulebook's need no citation."""
    printouts = counts["ships"], counts["aircraft"], counts["forces"]
    for field, value in book_figures.figures_behind_sheets(reference.collection, document).items():
        # A rating that nobody has entered comes from a rule of thumb.
        is_estimate = field in document["estimated"] or document[field] is None
        if is_estimate or not (field in document["citations"] or document.get("basis") == "rulebook"):
            yield UnsourcedFigure(reference, document["name"], field, value, is_estimate, *printouts)
