"""An infobox as plain lines, whether it came as wikitext or was pasted from the page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Subject = Literal["ship", "weapon", "radar", "aircraft"]

MOST_CHARACTERS = 2_000_000
"""The most that Wikipedia itself lets an article have."""
MOST_LINES, LONGEST_LINE = 300, 600
"""The limits for one parameter."""


@dataclass(frozen=True)
class WikiLink:
    label: str
    target: str


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    links: tuple[WikiLink, ...] = ()
    depth: int = 0
    """How far it is indented in a list."""
    emphasized: bool = False
    """All of it is bold or italic, as a heading is."""

    def linked_pages(self, text: str) -> list[str]:
        """Return the titles of the pages that this part of the line links to."""
        return [link.target for link in self.links if link.label in text]


@dataclass
class Infobox:
    subject: Subject
    parameters: dict[str, list[Line]] = field(default_factory=dict)
    """The lines of each parameter, by its normalized name."""
    title: str = ""
    revision: str = ""
    url: str = ""

    def lines(self, *names: str) -> list[Line]:
        """Return the lines of the first of the named parameters that has any, or []."""
        return next(filter(None, map(self.parameters.get, names)), [])

    def text(self, *names: str) -> str:
        """Return the text of the first of these parameters that has any, its lines joined by newlines."""
        return "\n".join(line.text for line in self.lines(*names))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Infobox":
        """Rebuild an infobox from the output of `dataclasses.asdict`."""
        parameters = {
            name: [
                Line(**line | {"links": tuple(WikiLink(**link) for link in line["links"])}) for line in lines
            ]
            for name, lines in data["parameters"].items()
        }
        return cls(**{**data, "parameters": parameters})

    @property
    def name(self) -> str:
        """Return the title, or "the article", for messages to use in place of a file's name."""
        return self.title or "the article"


def normalize_parameter(name: str) -> str:
    """Return the name as lower-case words without a leading "ship": `Ship armament` gives `armament`."""
    return " ".join(re.findall(r"[a-z0-9]+", name.lower())).removeprefix("ship ")
