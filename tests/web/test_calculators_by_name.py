"""A calculator that is given records by name answers as the matchup does, or says why it cannot."""

from urllib.parse import urlencode

import pytest

from tests.web.visiting import Visitor, write

pytestmark = pytest.mark.usefixtures("starter")


def calculator(name, status=200, **boxes):
    return Visitor().open(f"/calculators/{name}/?{urlencode(boxes)}", status)


@pytest.fixture(autouse=True)
def _plain_figures(starter):
    write("missiles", key="sea-dart", air_hit_pct=50, min_altitude="low", max_altitude="very-high")
    write(
        "aircraft",
        name="Foxbat test",
        nation="su",
        kind="jet",
        size="large",
        medium_speed_kts=700,
        high_speed_kts=1600,
    )


@pytest.mark.parametrize(
    ("boxes", "chance"),
    [
        ({"air_target": "Foxbat test"}, "50%"),
        ({"air_target": "Foxbat test", "high_altitude": "true"}, "20%"),
        ({"air_target": "Foxbat test", "target_altitude": "high"}, "20%"),
        ({"air_target": "Foxbat test", "target_altitude": "high", "target_speed_kts": "600"}, "50%"),
        ({"air_target": "aircraft/gb-lynx-has-2"}, "65%"),
        # (50 − 10) / 4, as a Very Small missile pops up to Low.
        ({"air_target": "missiles/harpoon"}, "10%"),
    ],
)
def test_air_defense(boxes, chance):
    assert calculator("air-defense", for_weapon="Sea Dart", **boxes).texts(".answer dd") == [chance]


@pytest.mark.parametrize(
    ("name", "boxes", "why"),
    [
        ("air-defense", {"for_weapon": "Sea Dart", "air_target": "MM38 Exocet"}, "its lowest band is Low"),
        ("air-defense", {"for_weapon": "Sea Dart", "seaskimmer": "true"}, "its lowest band is Low"),
        (
            "air-defense",
            {"for_weapon": "Sea Dart", "air_target": "missiles/harpoon", "pop_up": "no"},
            "Very Low",
        ),
        (
            "air-defense",
            {"for_weapon": "Sea Dart", "air_target": "Foxbat test", "hovering": "yes"},
            "cannot fly",
        ),
        (
            "point-defense",
            {"for_weapon": "Harpoon", "air_target": "MM38 Exocet"},
            "cannot attack air targets",
        ),
        ("damage-ratio", {"for_ship": "Iowa", "for_weapon": "SM-2ER"}, "airburst"),
        ("damage-ratio", {"for_ship": "Iowa", "for_weapon": "Standard ARM"}, "airburst"),
        ("damage-ratio", {"for_ship": "Iowa", "for_weapon": "torpedoes/mk46"}, "cannot attack surface ships"),
        ("point-defense", {"for_weapon": "Sea Dart", "air_target": "missiles/harpoon"}, "It gets one shot"),
        (
            "air-defense",
            {"for_weapon": "Sea Dart", "air_target": "Foxbat test", "target_altitude": "low"},
            "lacks this figure",
        ),
        ("airburst", {"for_weapon": "missiles/harpoon", "roll": "7"}, "not an airburst"),
        ("asw-mortar", {"for_weapon": "ASROC", "depth": "deep"}, "standoff"),
    ],
)
def test_a_weapon_that_cannot_be_used_so_says_why(name, boxes, why):
    page = calculator(name, 400, **boxes)
    assert why in page.texts("#answer [role=alert]")[0]
    assert page.texts(".answer dd") == []


def test_the_damage_ratio_counts_armor():
    write("ships", name="Monitor", nation="gb", type="BB", printed_damage_points=100, armor="medium")
    write("guns", name="Test gun", caliber_mm=127, damage=40)
    # Medium armor halves a 127 mm shell: 20 / 80, rounded down.
    assert (
        calculator("damage-ratio", for_ship="Monitor", for_weapon="Test gun").texts(".answer dd")[0] == "0.2"
    )


def test_a_sonar_is_used_in_the_mode_whose_figures_it_gives():
    write("sonars", key="sqs-53", active_detect_pct=80, passive_detect_pct=60)
    speeds = {"for_sonar": "SQS-53", "speed_kts": "30", "target_speed_kts": "5"}
    assert calculator("sonar-detection", **speeds).texts(".answer dd")[1] == "60%"
    assert calculator("sonar-detection", mode="passive", **speeds).texts(".answer dd")[1] == "15%"


def test_a_jump_jet_turns_as_a_plane():
    write("aircraft", key="gb-sea-harrier-frs-1", d_ata_unloaded=3)
    assert calculator("aircraft-turn", for_aircraft="gb-sea-harrier-frs-1").texts(".answer dd") == ["60°"]


def test_a_record_links_only_to_calculators_that_apply_to_it():
    def links(address):
        return {
            link["href"].split("/")[2]
            for link in Visitor().open(address).soup.select("a[href*='for_weapon']")
        }

    assert links("/missiles/harpoon/") & {"damage-ratio", "airburst", "point-defense"} == {"damage-ratio"}
    assert links("/missiles/standard-arm/") & {"damage-ratio", "airburst", "point-defense"} == {"airburst"}
