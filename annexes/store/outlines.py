"""The few fields of every ship and aircraft that a lookup by class, hull and year needs."""

from annexes.models import Aircraft, Ship
from rules.platform_index import OUTLINE, PlatformIndex


def load_index() -> PlatformIndex:
    """Build the index of today's ships and aircraft from their rows, which is faster than from documents."""
    rows = {"ships": Ship.objects.values(*OUTLINE, "hulls"), "aircraft": Aircraft.objects.values(*OUTLINE)}
    return PlatformIndex().updated({f"{name}/{row['key']}": dict(row) for name in rows for row in rows[name]})
