"""How far a figure can be trusted."""

from typing import Final, Literal, get_args

Basis = Literal["printed", "rulebook", "reconstructed", "house-rule", "stand-in", "estimated", "missing"]
"""From the strongest to the weakest."""

PRINTED: Final = "printed"
RULEBOOK: Final = "rulebook"
RECONSTRUCTED: Final = "reconstructed"
HOUSE_RULE: Final = "house-rule"
STAND_IN: Final = "stand-in"
ESTIMATED: Final = "estimated"
MISSING: Final = "missing"
RULES_OF_THUMB = "Rules of thumb"
"""What the working of an estimate gives in place of a section of the rules."""

_WEAKNESS = {basis: rank for rank, basis in enumerate(get_args(Basis))}

MARKS = {"estimated": "*", "reconstructed": "†", "house-rule": "‡", "stand-in": "§"}
"""The sign beside a figure that is not firm."""
MARKS_KEY = tuple(f"{mark} {basis.replace('-', ' ')}" for basis, mark in MARKS.items())
"""Each sign with what it means."""


def weakest(*bases: Basis) -> Basis:
    """Return the least trustworthy of these bases."""
    return max(bases, key=_WEAKNESS.__getitem__)
