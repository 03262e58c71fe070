"""The result of parsing a cell, and the conventions of the file that it came from."""

from dataclasses import dataclass, field
from typing import Any

from annexes.problems import Kind


@dataclass(slots=True)
class ParsedCell:
    values: dict[str, Any]
    """By field name. One cell may fill several fields."""

    kinds: list[Kind] = field(default_factory=list)
    implied: dict[str, object] = field(default_factory=dict)
    """Values that hold unless another cell gives them."""


@dataclass(frozen=True, slots=True)
class FileStyle:
    mark: str = ""
    """The decimal mark, where the file's figures show it."""

    usual_mark: str = "."
    """The decimal mark to assume otherwise, if this kind of file has one."""

    literal: bool = False
    """The product wrote the file, so text is just what it says, even "n/a"."""
