"""Filled forms, as PDF."""

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

from annexes.downloads import pdf_response
from annexes.reading import PrintOptions, PrintRequest, print_request
from api.locating import require_record
from api.parameters import RELEASE, YEAR, choice, switch, text, whole
from api.problems import with_notices
from api.records import CollectionRoute

# These describe the options for the OpenAPI document. `PrintOptions` reads them.
PAPER = choice("paper", "The paper's size; a4 if left out.", *print_request.PAPERS)
DISTANCES = choice("distances", "What distances are printed in; nm if left out.", *print_request.DISTANCES)
SCALE = whole(
    "scale",
    "The table's scale, 1 to this, for inches and centimeters.",
    1,
    print_request.LARGEST_SCALE,
    print_request.USUAL_SCALE,
)
SYSTEM = choice(
    "system", f"The game system to print for; {PrintRequest.system} if left out.", *print_request.GAME_SYSTEMS
)
SIDE = text("side", "Print this side alone, with nothing of the others.", 60)
LOG_PER_UNIT = switch("log_per_unit", "A Form 3 for each unit, not one for each side.")
LOG_PAGES = whole("log_pages", "The pages of each Form 3.", 1, print_request.MOST_LOG_PAGES, 1)
ONE_PER_PAGE = switch("one_per_page", "Air cards, small craft and Form 4s do not share pages.")
WITHOUT_CARD = switch("without_card", "Leave out the reference card.")


class PdfRoute(CollectionRoute):
    """Form 1 of a ship, or Form 2 of an aircraft."""

    accepts = {"GET": (PAPER, DISTANCES, SCALE, RELEASE, SYSTEM, YEAR)}
    tolerates = ("system", "year", "side", "form", *print_request.PACK_OPTIONS)
    costly = True
    file_name = ""
    form: int | None = None
    """`as_view` sets them. A force's `form` is the one to print alone."""

    def get(self, request: Request, key: str) -> HttpResponseBase:
        given = self.given | {"form": self.form} if self.form else self.given
        wanted = PrintOptions(given).to_request([self.reference(key)])
        with self.reader.snapshot():
            found = require_record(self, self.reference(key))
            return self.conditional_response(self.file_etag(found), lambda: self._pdf_response(wanted))

    def _pdf_response(self, wanted: PrintRequest) -> HttpResponse:
        wanted = self.reader.pick_subjects(wanted, wanted.subjects, [self.collection.name])
        printed = self.reader.print(wanted)
        name = self.reader.document(wanted.subjects[0])["name"]
        response = pdf_response(printed.content, f"{name} {self.file_name.removesuffix('.pdf')}")
        return with_notices(response, printed.notices)


class Pack(PdfRoute):
    """All that a force needs."""

    accepts = {
        "GET": (
            PAPER,
            DISTANCES,
            SCALE,
            RELEASE,
            SYSTEM,
            SIDE,
            LOG_PER_UNIT,
            LOG_PAGES,
            ONE_PER_PAGE,
            WITHOUT_CARD,
        )
    }


class ForceForm(Pack):
    """One of a force's forms."""

    accepts = {"GET": (PAPER, DISTANCES, SCALE, RELEASE, SIDE, LOG_PER_UNIT, LOG_PAGES)}
