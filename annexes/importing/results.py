"""An import's inputs, options and results."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from annexes.drafts import Draft
from annexes.importing.articles.line_report import ArticleReport
from annexes.problems import Advice, Kind, Place, Remark
from rules.records import Record
from rules.references import Reference

SKIP = "skip"


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Address:
    """The URL of a page on the web. Only a caller that may use the network makes one."""

    name: str


@dataclass(frozen=True, slots=True)
class Options:
    annex: str | None = None
    """The collection of a table or of JSON records."""

    mapping: Mapping[str, str] = field(default_factory=dict)
    """Fields, by the heading of their column, by its position (`#1`), or by `SHEET!#1` for one sheet alone.
    """

    settings: Mapping[str, str] = field(default_factory=dict)
    """Values for every record, as they would be typed in a cell, by field."""

    progress: Callable[[str, int], None] | None = None
    """Called now and then with a file's name and the number of records read so far."""
    fit: str | None = None
    """Which of an article's several fits to read."""
    stubs: bool = False
    """An article may name systems that the catalog lacks, since the write will make stubs of them."""
    catalog: Callable[[], Mapping[str, Record]] = field(default=dict, repr=False)
    """Gives the documents of the systems and nations, for an article's words to be matched against."""
    carriers: Callable[[Reference], Iterable[Record]] = field(default=lambda _: (), repr=False)
    """Gives some of the ships that carry a weapon, to show how it is usually mounted."""
    defaults: Mapping[str, str] = field(default_factory=dict)
    """As `settings`, but only for records that have no such value."""
    sheets: Mapping[str, str] = field(default_factory=dict)
    """A collection or `SKIP`, by a sheet's name or `Grid.id`."""
    replace: bool = False
    """A listing or JSON record replaces the whole record, and clears what it leaves out."""
    all_fits: bool = False
    """An article's other fits come in too, as followers of the one that is read."""


@dataclass(frozen=True, slots=True)
class ColumnSurvey:
    position: int
    """Counted from 1."""
    heading: str
    values: list[str]
    """The column's first few distinct values."""
    field: str = ""
    unit: str = ""
    vague: bool = False
    """Its heading names only the field's family, such as Hit, so each row decides which field it is."""


@dataclass(slots=True)
class Survey:
    """How a sheet and its columns were interpreted, even if it could not be read, for the user to correct."""

    id: str
    place: Place
    collection: str = ""
    guessed: bool = False
    doubtful: bool = False
    """The guess rests on no more than half of its headings."""
    columns: list[ColumnSurvey] = field(default_factory=list)


@dataclass(slots=True)
class Reading:
    """The result of reading an import's files."""

    drafts: list[Draft] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)
    accounts: list[ArticleReport] = field(default_factory=list)
    """One for each article."""
    surveys: list[Survey] = field(default_factory=list)
    """One for each sheet."""
    fatal: bool = False
    """A whole file, sheet or option was unusable, which is more than skipping rows can mend."""

    def refuse(self, text: str, place: Place, advice: Advice | None = None, **fields: str) -> None:
        """Add an error and set `fatal`, so that nothing is imported. It does not raise."""
        self.errors.append(Remark(text, place, fields=fields, advice=advice))
        self.fatal = True

    def notice(self, kind: Kind, text: str, place: Place, advice: Advice | None = None) -> None:
        self.notices.append(Remark(text, place, kind=kind, advice=advice))


class Unusable(Exception):
    """A whole file or sheet cannot be read."""

    def __init__(
        self, text: str, advice: Advice | None = None, *, line: int | None = None, row: int | None = None
    ) -> None:
        super().__init__(text)
        self.advice, self.line, self.row = advice, line, row
