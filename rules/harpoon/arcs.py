"""A mount's firing arcs, as bearings (2.2.1.7.2)."""

from collections.abc import Iterable, Sequence

from rules.tables import Tables

Sector = tuple[int, int]
"""Where an arc starts and ends, in degrees clockwise from the bow."""


def sectors_of(tables: Tables, codes: Sequence[str]) -> tuple[Sector, ...] | None:
    """Return the sector of each arc, or None if the table lacks one of them."""
    arcs = tables.arcs
    if not all(code in arcs for code in codes):
        return None
    return tuple((arcs[code]["from_deg"], arcs[code]["to_deg"]) for code in codes)


def sweeps(sectors: Iterable[Sector]) -> list[tuple[int, int]]:
    """Return the start and the width of each stretch that the sectors cover. None at all is all round."""
    covered = {(start + step) % 360 for start, end in sectors for step in range((end - start) % 360 or 360)}
    starts = sorted(bearing for bearing in covered if (bearing - 1) % 360 not in covered)
    widths = (next(step for step in range(360) if (start + step) % 360 not in covered) for start in starts)
    return list(zip(starts, widths, strict=True)) or [(0, 360)]
