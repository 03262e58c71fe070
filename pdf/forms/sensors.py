"""The radar and sonar sections of Forms 1 and 2."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from pdf.forms.condition import OUT_OF_ACTION
from pdf.forms.figures import Figures, with_count
from pdf.forms.statistics import STATISTICS
from pdf.layout.cells import Ticks, inline, stack
from pdf.layout.tables import Column, Row, Table
from rules.fitted_systems import sensor_counts
from rules.references import Reference

_MOST_BOXES = 10


def sensor_tables(platform: Figures, radars: Literal["radars", "air-radars"]) -> Iterator[Table]:
    """Yield the radar and sonar tables. A ship's have boxes for hits, and blank rows if it lists none."""
    on_ship = radars == "radars"
    unlisted = platform.is_blank or (on_ship and not platform.job.document(platform.reference)["sensors"])
    name_column = Column(left=True, grow=20 if unlisted else 4)
    for collection, blank in ((radars, 4 if on_ship else 2), ("sonars", 2)):
        statistics = STATISTICS[collection]
        rows = []
        for reference, count in _sensor_counts(platform).items():
            if Reference(reference).collection == collection:
                sensor = Figures.of(platform.job, reference)
                label = with_count(count, sensor["name"]) + platform.mark("sensors")
                name = statistics.name_cell(sensor, label)
                lost = platform.platform.lost_sensors.count(reference)
                is_out = lost == count or reference in platform.condition.out_of_action
                if on_ship:
                    name = inline(Ticks(min(count, _MOST_BOXES), crossed=lost), name)
                name = stack(name, OUT_OF_ACTION) if is_out else name
                rows.append(Row([name, *statistics.cells(sensor)], struck=is_out))
        yield statistics.table(platform.job, rows, [name_column], blank=blank * unlisted)


def _sensor_counts(platform: Figures) -> dict[str, int]:
    """Return how many it has of each sensor, with one of each buoy of an aircraft's standard load."""
    sonars = () if platform.is_blank else platform.platform.sonars
    return sensor_counts(platform.document) | Counter(sonar.reference for sonar in sonars)
