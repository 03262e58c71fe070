"""Who reads or writes the catalog."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Viewer:
    """A person or a program, with as much of their role as the catalog needs to know."""

    name: str = ""
    """What the history calls them."""

    account: int | None = None
    """The id of their user. A visitor has none, and nor has the command line."""

    is_editor: bool = False
    """They may change the catalog, and they see the secret forces that have no owner."""

    sees_all: bool = False
    """They see every secret, and may say who else does."""


VISITOR = Viewer()
OPERATOR = Viewer(is_editor=True, sees_all=True)
"""The command line and the program itself. Whoever runs those can open the database anyway."""
