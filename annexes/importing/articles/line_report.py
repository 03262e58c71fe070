"""A report of what each line of an article became, for the user to check."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from annexes.drafts import Draft
from annexes.importing.articles.infobox import Line


@dataclass(frozen=True)
class ReportStep:
    source: str
    """The line, as the article has it."""
    became: str
    field: str = ""
    """The field that it went to. A line that was kept in the remarks has none."""


@dataclass
class ArticleReport:
    draft: Draft
    steps: list[ReportStep] = field(default_factory=list)
    fits: list[str] = field(default_factory=list)
    """The names of the fits that the article gives."""
    fit: str = ""

    def add_step(self, lines: Iterable[Line], became: str, field: str = "") -> None:
        """Record what these lines became, and the field that they went to, if any."""
        self.steps.append(ReportStep(" / ".join(dict.fromkeys(line.text for line in lines)), became, field))
