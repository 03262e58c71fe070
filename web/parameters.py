"""The parameters in a page's address."""

from typing import Any

from django.http import QueryDict

from annexes.problems import BadParameter
from rules.errors import quoted


class Parameters(QueryDict):
    """A QueryDict that raises if one value is read of a parameter with several. Django gives the last.

    A page that takes a list reads it with `getlist`, as usual.
    """

    def __getitem__(self, name: str) -> Any:
        """Return the parameter's value. Raises `BadParameter` if it is given two different values."""
        if len(set(self.getlist(name))) > 1:
            raise BadParameter(name, f"{quoted(name)} is given twice, and takes one value.")
        return super().__getitem__(name)
