"""The radar and sonar sections of Forms 1 and 2."""

from collections.abc import Iterator
from typing import Literal

from pdf.forms.figures import Figures, counted
from pdf.forms.statistics import STATISTICS
from pdf.layout.cells import Ticks, run
from pdf.layout.tables import Column, Row, Table
from rules.records import Record
from rules.references import Reference, sonobuoy

_MOST_BOXES = 10


def sensor_tables(platform: Figures, radars: Literal["radars", "air-radars"]) -> Iterator[Table]:
    """The radar and sonar tables. A ship's have boxes for critical hits, and blank rows if it lists none."""
    on_ship = radars == "radars"
    unlisted = platform.is_blank or (on_ship and not platform["sensors"])
    name_column = Column(left=True, grow=20 if unlisted else 4)
    for collection, blank in ((radars, 4 if on_ship else 2), ("sonars", 2)):
        statistics = STATISTICS[collection]
        rows = []
        for fitted in _fitted(platform):
            if Reference(fitted["sensor"]).collection == collection:
                sensor = Figures.of(platform.job, fitted["sensor"])
                name = statistics.named(
                    sensor, counted(fitted["count"], sensor["name"]) + platform.mark("sensors")
                )
                if on_ship:
                    name = run(Ticks(min(fitted["count"], _MOST_BOXES)), name)
                rows.append(Row([name, *statistics.cells(sensor)]))
        yield statistics.table(platform.job, rows, [name_column], blank=blank * unlisted)


def _fitted(platform: Figures) -> list[Record]:
    """The listed sensors, and those buoys of the standard load whose Annex M records the job holds."""
    fitted = list(platform["sensors"] or ())
    buoys = [sonobuoy(kind) for kind in platform["sonobuoy_mix"] or ()]
    unlisted = set(buoys).difference(one["sensor"] for one in fitted)
    return fitted + [
        {"count": 1, "sensor": one} for one in buoys if one in unlisted and one in platform.job.documents
    ]
