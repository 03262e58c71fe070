"""How the items of each of a record's lists are recognized."""

from collections.abc import Mapping

from annexes.fields import ListOf
from annexes.schema.collections import COLLECTIONS
from annexes.writing.list_merge.aligning import Likeness, ListRules
from rules.names import fold
from rules.plotting import position_of


def _by_name(member: str) -> Likeness:
    """Return a likeness that compares items by this member, folded. A blank one matches nothing."""
    return lambda item: fold(item[member] or "") or None


_NAMED = ListRules(key=_by_name("name"), by_member=True)
_OWN_RULES = {
    "sensors": ListRules(key=lambda fitting: fitting["sensor"]),
    "air_group": ListRules(key=lambda fitting: fitting["aircraft"]),
    "loadouts": ListRules(
        key=_by_name("name"),
        likenesses=(lambda load: frozenset(store["weapon"] for store in load["weapons"]),),
        by_member=True,
    ),
    "units": ListRules(
        key=lambda unit: (fold(unit["side"]), fold(unit["name"])) if unit["name"] else None,
        likenesses=(
            lambda unit: (unit["platform"], unit["name"], unit["hull_number"], unit["side"]),
            lambda unit: (unit["platform"], unit["name"], unit["side"]),
            lambda unit: (unit["platform"], unit["name"]),
        ),
        by_member=True,
        together=(("east_nm", "north_nm"), ("loadout", "weapons")),
    ),
    "airfields": ListRules(
        key=lambda airfield: (fold(airfield["side"]), fold(airfield["name"])),
        likenesses=(_by_name("name"), position_of),
        by_member=True,
        together=(("east_nm", "north_nm"),),
    ),
    "hulls": ListRules(key=_by_name("name"), likenesses=(_by_name("number"),), by_member=True),
    "critical_armor": ListRules(key=_by_name("area"), by_member=True),
    "bands": ListRules(key=lambda band: band["over_tons"] or 0, by_member=True),
    "sides": _NAMED,
    "modifiers": _NAMED,
    "columns": _NAMED,
}

LIST_RULES: Mapping[str, ListRules] = {
    name: _OWN_RULES.get(name) or ListRules(is_set=field.distinct)
    for collection in COLLECTIONS.values()
    for name, field in collection.fields.items()
    if isinstance(field, ListOf) and not field.length
}
"""By field name. A row of figures, such as a damage row, is one value and is not here."""
