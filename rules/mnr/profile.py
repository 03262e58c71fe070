"""What Modern Naval Rules adds to a ship or an aircraft."""

from rules.profile import ProfileField

MOST_DICE = 6
MOST_DAMAGE = 50


def _dice_field(name: str, label: str, help_text: str) -> ProfileField:
    """Return a field that holds a whole number of dice."""
    return ProfileField(name, label, help_text, "whole", maximum=MOST_DICE)


def _air_groups_field(role: str) -> ProfileField:
    help_text = f"A carrier's {role} air groups."
    return ProfileField(f"{role}_groups", f"{role} groups", help_text, "whole", maximum=20)


SHIP = (
    _dice_field("attack_dice", "attack dice", "Its rate of fire within the horizon."),
    ProfileField("aa_only", "AA only", "Its attack dice count against air targets only, as in 2AA.", "flag"),
    _dice_field("oth_dice", "OTH dice", "Its rate of fire over the horizon; 0 where the table has N."),
    ProfileField("oth_aa", "OTH AA", "It rolls an extra die against missiles from over the horizon.", "flag"),
    ProfileField("asw", "ASW", "It can attack submarines.", "flag"),
    ProfileField(
        "damage_points",
        "damage points",
        "The retained damage at which it sinks.",
        "whole",
        minimum=1,
        maximum=MOST_DAMAGE,
        unit="points",
    ),
    _air_groups_field("attack"),
    _air_groups_field("fighter"),
    _air_groups_field("recon"),
    ProfileField("stealth", "stealth", "Missile fire at it takes 1 from each die.", "flag"),
    ProfileField(
        "gun_armed", "gun armed", "It adds a die within 12 inches. Left unknown, its mounts decide.", "flag"
    ),
)

AIRCRAFT = (
    _dice_field(
        "attack_dice", "attack dice", "The rate of fire of a group of five specialized attack aircraft."
    ),
    _dice_field("air_to_air_dice", "air-to-air dice", "The dice that a group rolls in air-to-air combat."),
)
