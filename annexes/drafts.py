"""A draft: one record as somebody entered it, on its way to the write path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from annexes.problems import FieldPath, Place

BASED_ON = "based_on"
"""A key in a draft's values that is not a field. It names the record that a new one is copied from."""


class Scope(Enum):
    """What a draft means by the fields that it leaves out."""

    FIELDS = "fields"
    """They stay as they are: a table's row, or a JSON record."""

    SECTIONS = "sections"
    """They stay, and so does what it leaves out of a force's sides: a listing."""

    REPLACE = "replace"
    """They are cleared, aliases aside, and the user is told: a listing that replaces its record."""

    FILL = "fill"
    """They stay, and so does each figure that is known already: an article. The user is told what differs."""
    WHOLE = "whole"
    """They are cleared: a document."""


class Origin(NamedTuple):
    """The version of a record that an exported copy was made from."""

    epoch: str
    revision: int
    digest: str = ""
    """The digest of the record as it was exported."""

    starter: str = ""
    """The digest of the starter record that it began as."""

    seen: tuple[tuple[str, int], ...] = ()
    """The latest change of each other epoch that it includes."""

    secret: bool = False
    """Visitors could not see the record."""


UNKNOWN_ORIGIN = Origin("", 1)
"""The origin of an export that does not say where it came from."""


@dataclass(slots=True)
class Draft:
    """`values` maps field names to plain data; None clears a field.

    A reference may be a key, a name or an alias. In a list of parts (`mounts`, `sensors`, `air_group`,
    `loadouts`, `units`) an item may be an object as in a document, or a line of text as in a listing.
    """

    collection: str
    values: dict[str, Any]
    scope: Scope = Scope.FIELDS
    place: Place = field(default_factory=Place)
    locate: Callable[[FieldPath], Place | None] | None = None
    """Where a value was typed. It is called only when the value gets an error or a notice."""

    broken: bool = False
    """The reader found an error in it. It is checked, so that all errors come at once, but never written."""

    origin: Origin | None = None
    """Set for an exported row, which then changes only what was edited since the version both sides had."""

    defaulted: frozenset[str] = frozenset()
    """The fields whose values are defaults. They give way to what the record has already."""

    confirms: bool = False
    """Each value was looked up afresh, as in an export of the gaps, even one that is the same as before."""

    revives: bool = False
    """It may take back a key that was merged into another record."""

    restores: bool = False
    """It is made of stored versions, as in a revert or an upgrade, so a ship is given no damage modifier."""

    also_fits: tuple[str, ...] = ()
    """The other collections that a listing's labels fit as well, where its own was a guess."""

    parent: "Draft | None" = None
    """An earlier draft of the same write that it is based on, whichever record that turns out to be."""

    stubs: Mapping[str, "Draft"] = field(default_factory=dict)
    """By name, what is known of each system that it names and that the catalog lacks."""

    settles: dict[str, list[str]] = field(default_factory=dict)
    """By each line of an article's armament, its weapon lines, for a ship that has that line unsettled."""

    shown_mounts: list[dict[str, Any]] = field(default_factory=list)
    """The mounts that a form began with. An untouched `//=D1` keeps the director that it meant there."""

    def place_of(self, path: FieldPath = ()) -> Place:
        """Return where the value at `path` was typed, or else where the draft as a whole was."""
        return (self.locate(path) if self.locate and path else None) or self.place
