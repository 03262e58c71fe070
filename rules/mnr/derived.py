"""What Modern Naval Rules derives from a ship's profile and its mounts."""

from collections.abc import Mapping
from typing import Annotated, TypedDict

from rules.mnr.attack import dice_rule
from rules.records import Record
from rules.references import Reference
from rules.working import Working
from rules.worksheet import Worksheet, one_step

_RULE = "Surface Attack"


class ShipDerived(TypedDict):
    mnr_has_guns: Annotated[
        bool | None, "It counts as gun armed. It does not apply to a ship with no MNR attack dice."
    ]
    mnr_close_dice: Annotated[int | None, "Its dice against a ship within gun range."]


def fill_ship(sheet: Worksheet) -> None:
    """Store `mnr_has_guns` and `mnr_close_dice` on the worksheet, as null if it has no MNR attack dice."""
    if sheet["mnr_attack_dice"] is None:
        sheet.skip("mnr_has_guns", "mnr_close_dice")
        return
    if sheet["mnr_gun_armed"] is None:
        reason = "Gun armed, if it mounts a gun that is not rotary"
        sheet.put("mnr_has_guns", one_step(_RULE, has_gun(sheet.record), reason, "reconstructed"), "mounts")
    else:
        sheet.take("mnr_has_guns", "mnr_gun_armed", _RULE)
    sheet.apply("mnr_close_dice", close_dice, "mnr_attack_dice", "mnr_has_guns", given=("mnr_aa_only",))


def has_gun(ship: Mapping[str, list[Record]]) -> bool:
    """Return True if the ship has a gun that is not rotary. The design notes keep those for missiles."""
    mounts = [mount for mount in ship.get("mounts") or () if not mount.get("rotary")]
    return any(Reference(mount.get("weapon") or "").collection == "guns" for mount in mounts)


def close_dice(work: Working, attack_dice: int, has_guns: bool, aa_only: bool | None) -> int:
    """Return the attack dice against a ship within gun range, including any for guns."""
    dice = (0 if aa_only else attack_dice) + dice_rule(work, "guns-in-close", has_guns)
    return work.step(_RULE, dice, "Its dice against ships, with any for its guns")
