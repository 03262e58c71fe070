"""A mount's firing arcs, as bearings (2.2.1.7.2)."""

from collections.abc import Sequence

from rules.tables import Tables

Sector = tuple[int, int]
"""Where an arc starts and ends, in degrees clockwise from the bow."""


def sectors_of(tables: Tables, codes: Sequence[str]) -> tuple[Sector, ...] | None:
    """Return (start, end) in degrees for each arc code, or None if the arcs table lacks any of them."""
    arcs = tables.arcs
    if not all(code in arcs for code in codes):
        return None
    return tuple((arcs[code]["from_deg"], arcs[code]["to_deg"]) for code in codes)


def sector_width(sector: Sector) -> int:
    """Return a sector's width in degrees. One that ends where it starts is 360."""
    return (sector[1] - sector[0]) % 360 or 360


def covers(sector: Sector, bearing: int) -> bool:
    """Return True if the bearing is in the sector, which includes its start but not its end."""
    return (bearing - sector[0]) % 360 < sector_width(sector)


def merge_sectors(sectors: Sequence[Sector]) -> list[Sector]:
    """Merge the sectors that touch or overlap. An empty list gives the full circle."""
    covered = [any(covers(sector, degree) for sector in sectors) for degree in range(360)]
    starts = [degree for degree in range(360) if covered[degree] and not covered[degree - 1]]
    return [(start, [*covered, *covered].index(False, start) % 360) for start in starts] or [(0, 360)]
