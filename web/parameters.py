"""The parameters in a page's address."""

from typing import Any

from django.http import QueryDict

from annexes.problems import BadParameter
from rules.errors import quoted


class Parameters(QueryDict):
    """Refuses to give one value for a parameter that has several, where Django would give the last.

    A page that takes a list reads it with `getlist`, as usual.
    """

    def __getitem__(self, name: str) -> Any:
        if len(set(self.getlist(name))) > 1:
            raise BadParameter(name, f"{quoted(name)} is given twice, and takes one value.")
        return super().__getitem__(name)
