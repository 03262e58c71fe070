"""The firing-arc diagram: a compass rose with the bow at the top, dark where the weapon bears."""

from functools import lru_cache
from math import ceil, cos, radians, sin

from pdf.drawing.shapes import GRAY, THIN, WHITE, Circle, Drawing, Path, Point, Stamp
from rules.harpoon.arcs import Sector, merge_sectors, sector_width

_SIZE = 17
_HULL = ((0, -0.5), (0.17, -0.15), (0.17, 0.45), (-0.17, 0.45), (-0.17, -0.15))


def arc_points(x: float, y: float, radius: float, sector: Sector) -> list[Point]:
    """Return points along the sector's arc of a circle around (x, y), at most 15° apart."""
    steps = ceil(sector_width(sector) / 15)
    bearings = (radians(sector[0] + sector_width(sector) * step / steps) for step in range(steps + 1))
    return [(x + radius * sin(bearing), y - radius * cos(bearing)) for bearing in bearings]


@lru_cache(maxsize=256)
def arc_diagram(sectors: tuple[Sector, ...]) -> Drawing:
    """Return a compass rose with these sectors shaded. With none, the weapon bears all round."""
    r = _SIZE / 2
    figures: list[Path | Circle] = [
        # Where sectors overlap, their shading would show twice as dark on a web page.
        *(Path([(r, r), *arc_points(r, r, r, sector)], 0, GRAY, True) for sector in merge_sectors(sectors)),
        Circle(r, r, r),
        Path([(r + x * r, r + y * r) for x, y in _HULL], THIN, WHITE, True),
    ]
    return Drawing(_SIZE, _SIZE, Stamp(figures))
