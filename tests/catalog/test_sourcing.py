"""How much of the catalog is cited, as docs/catalog.md states it."""

from collections import Counter
from pathlib import Path

import pytest

from annexes.store import documents
from tools.estimate_ratings import RATINGS

MANUAL = Path(__file__).parents[2] / "docs" / "catalog.md"
RULEBOOKS = ("harpoon-3-rules", "modern-naval-rules")
GROUPS = {
    "Ships": ("ships",),
    "Aircraft": ("aircraft",),
    "Weapons": (
        *("guns", "missiles", "asw-weapons", "torpedoes"),
        *("air-ordnance", "air-to-air-missiles", "nuclear-weapons"),
    ),
    "Sensors": ("radars", "directors", "air-radars", "sonars"),
}


def tally(reference, document):
    """Return what one record adds to each column of the table.

    A figure that is both cited and marked counts as an estimate.
    """
    marked = set(document["estimated"])
    ratings = marked & {rating.field for rating in RATINGS.get(reference.partition("/")[0], ())}
    sources = [cited["source"] for field, cited in document["citations"].items() if field not in marked]
    public = sum(source not in RULEBOOKS for source in sources)
    return {
        "records": 1,
        "citing": int(public > 0),
        "public": public,
        "rulebooks": len(sources) - public,
        "facts": len(marked - ratings),
        "ratings": len(ratings),
    }


@pytest.mark.parametrize("group", GROUPS)
def test_the_manual_gives_the_true_counts(starter, group):
    counts = Counter()
    for reference, document in documents.fetch_all(collections=GROUPS[group]).items():
        counts.update(tally(reference, document))
    row = f"| {group} | {' | '.join(f'{count:,}' for count in counts.values())} |"
    assert [line for line in MANUAL.read_text("utf-8").splitlines() if line.startswith(f"| {group} |")] == [
        row
    ]
