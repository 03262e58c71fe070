"""The one way to read: make a `Reader` for a viewer and a release, and ask it."""

from annexes.models import FORMAT
from annexes.reading.errata import Errata
from annexes.reading.history import Edit
from annexes.reading.hits import Hit
from annexes.reading.lists import Selection
from annexes.reading.print_request import PrintOptions, PrintRequest
from annexes.reading.reader import Reader
from annexes.reading.releases import NOW
from annexes.reading.search import LONGEST_QUERY
from annexes.reading.years import parse_year
from annexes.store.documents import DocumentRow, Stamp
