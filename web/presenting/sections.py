"""Which fields belong together, on a page and in a form. It follows from how each field is declared."""

from collections.abc import Iterable

from annexes.fields import Declared, Flag
from annexes.schema.collections import COLLECTIONS
from annexes.schema.parts import Parts
from rules.records.common_fields import NAMING, PROVENANCE
from rules.registry import SYSTEMS

IDENTITY, FIGURES, FITTED, FEATURES = "Identity", "Figures", "Fitted with", "Features"
PRINTED, REMARKS, SOURCES = "Printed figures", "Remarks", "Sources"
CELLS, COLUMNS, SIDES, HULLS = "Cells", "Columns", "Order of battle", "Named ships"
WEATHER = "Time and weather"
TITLES = {system.key: system.title for system in SYSTEMS}
"""Each game system's title, by its key."""

_OWN = [IDENTITY, CELLS, COLUMNS, SIDES, WEATHER, FIGURES, FITTED, FEATURES, HULLS, REMARKS, PRINTED]
_ORDER = [*_OWN, *TITLES.values(), SOURCES]
_BY_NAME = dict.fromkeys([*NAMING, "nation", "type", "category", "mission"], IDENTITY)
_BY_NAME |= dict.fromkeys(["variant_of", "published", "in_service_year", "out_of_service_year"], IDENTITY)
_BY_NAME |= dict.fromkeys(["follows", "own_figures", "fit_year", "year"], IDENTITY)
_BY_NAME |= dict.fromkeys(PROVENANCE, SOURCES)
_BY_NAME |= {"remarks": REMARKS, "hulls": HULLS, "critical_armor": FEATURES}
_BY_NAME |= {"rows": CELLS, "columns": COLUMNS, "sides": SIDES, "airfields": SIDES, "units": SIDES}


def section_title(field: Declared) -> str:
    if field.system:
        return TITLES[field.system]
    if field.name.startswith("printed_"):
        return PRINTED
    if field.name not in _BY_NAME and field is COLLECTIONS["forces"].fields.get(field.name):
        return WEATHER
    return _BY_NAME.get(field.name) or (
        FITTED if isinstance(field, Parts) else FEATURES if isinstance(field, Flag) else FIGURES
    )


def group_by_section(fields: Iterable[Declared]) -> dict[str, list[Declared]]:
    sections: dict[str, list[Declared]] = {title: [] for title in _ORDER}
    for field in fields:
        sections[section_title(field)].append(field)
    return {title: members for title, members in sections.items() if members}
