"""Annexes J to M: radars, directors and sonars."""

from annexes.fields import Choice, Flag, ListOf, Text, Whole
from annexes.models import columns
from annexes.models.base import NotAbove
from annexes.models.weapons import System

RADAR_TYPES = {
    "surface": ["ss", "surface search", "navigation", "nav"],
    "air": ["as", "air search", "air intercept", "ai"],
    "height-finding": ["hf", "3d"],
    "periscope": ["periscope radar"],
    "passive-ir": ["ir", "infrared"],
}


class SearchRadar(System):
    """Fields shared by ships' radars (Annex J) and air radars (Annex L)."""

    types = ListOf(
        "Types",
        "What it can see (5.2.4).",
        item=Choice(of=RADAR_TYPES),
        distinct=True,
        also=["type", "function", "role", "searches"],
    )
    large_nm = columns.distance(
        "Large range",
        "Its range against a Large target (5.2.2.1).",
        also=["range", "max range", "range large"],
        usual=(1, 600),
    )
    small_nm = columns.distance(
        "Small range",
        "Against a Small target. Left unknown, it follows from the Large range.",
        also=["range small"],
        usual=(1, 500),
    )
    very_small_nm = columns.distance(
        "Very Small range",
        "Against a Very Small target. Left unknown, it follows from the Large range.",
        also=["vsmall", "vsmall range", "vsmall nm", "range very small"],
        usual=(0.5, 400),
    )
    detect_pct = columns.chance(
        "Detection",
        "The chance of detection in each turn (5.2.2).",
        also=["chance", "detection chance", "pd"],
    )

    class Meta:
        abstract = True
        constraints = [NotAbove("small_nm", "large_nm"), NotAbove("very_small_nm", "small_nm")]


class Radar(SearchRadar):
    collection, title = "radars", "Radars"


class AirRadar(SearchRadar):
    collection, title = "air-radars", "Air radars"

    look_down = Flag("Look-down", "It is a look-down, shoot-down radar (5.2.5.3).", also=["ld/sd"])
    range_only = Flag("Range only", "It cannot search (5.2.5.4).", also=["ro"])


class Director(System):
    collection, title = "directors", "Directors"

    mode = Choice(
        "Mode",
        "It engages air targets, surface targets, or either (3.3.1.1).",
        of={"A": ["air"], "S": ["surface"], "A/S": ["s/a", "air/surface", "both", "dual"]},
        also=["modes"],
    )
    controls = Text("Controls", "The weapons that it controls.", also=["weapon", "weapons"])
    targets_at_once = Whole(
        "Targets at once",
        "How many targets it can engage in a turn. Left unknown, it is one (3.3.1.1).",
        minimum=1,
        maximum=100,
        also=["targets", "channels"],
        usual=(1, 24),
    )


class Sonar(System):
    collection, title = "sonars", "Sonars"

    kind = Choice(
        "Kind",
        "How it is carried (5.3.4).",
        of={
            "hull": ["hull-mounted", "bow"],
            "towed": ["towed array"],
            "variable-depth": ["vds"],
            "dipping": [],
            "sonobuoy": ["buoy"],
        },
        also=["type"],
    )
    active_range_nm = columns.distance(
        "Active range", "Its direct-path range when pinging; 0 if it cannot.", usual=(0.1, 60)
    )
    active_detect_pct = columns.chance("Active chance", "The chance of an active detection in each turn.")
    passive_range_nm = columns.distance(
        "Passive range", "Its direct-path range when listening; 0 if it cannot.", usual=(0.1, 150)
    )
    passive_detect_pct = columns.chance("Passive chance", "The chance of a passive detection in each turn.")
    convergence_zones = Whole(
        "Convergence zones",
        "How many convergence zones it reaches (5.3.3.2).",
        maximum=10,
        also=["cz", "czs"],
        usual=(1, 4),
    )
    gives_depth = Flag("Gives depth", "It tells a contact's depth (5.3.5).")
    endurance_min = Whole(
        "Endurance", "How long a sonobuoy transmits (5.3.4.4).", unit="min", maximum=100_000, usual=(5, 1500)
    )
