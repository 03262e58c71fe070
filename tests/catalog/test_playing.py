"""The printed pack alone is enough to play from, and its sheets are right."""

import re

import pytest

from annexes.reading import PrintRequest, Reader
from rules.references import Reference
from tests.annexes.maintaining import assert_compiled, document, edit
from tests.pdf import reading

pytestmark = pytest.mark.usefixtures("starter")


def printed(reference, **options):
    return Reader().print(PrintRequest([Reference(reference)], **options))


def plain_pages(reference, **options):
    return [re.sub("[*†§]", "", page) for page in reading.quick_pages(printed(reference, **options))]


def figures(pattern, text):
    return [float(number) for number in re.search(pattern.replace("#", r"([-+]?[\d.]+)"), text).groups()]


def test_the_example_of_2_4_from_first_contact_to_the_sinking():
    pages = plain_pages("forces/gulf-of-sidra")
    referee, card = pages[0], " ".join(page for page in pages if page.startswith("REFERENCE CARD"))
    kinkaid, osa = (
        next(page for page in pages if f"2 Class {name}" in page) for name in ("Spruance", "Osa II")
    )

    # They start 26 nm apart, and each finds the other at the radar horizon.
    assert figures("From A1 – # on #°", referee) == [26, 225]
    assert figures("A # SPS-55 B # Square Tie", referee) == [22, 22]
    assert figures("SPS-55 Surface # # # #%", kinkaid)[1::2] == [27, 80]
    assert figures("Square Tie Surface # # # #%", osa)[3] == 70

    # Each Osa fires one Styx in Reaction Fire, of its two a turn. It flies 4.3 nm a turn, out to 25.
    _, reach, _, move = figures("SSM I/TARH #–# # #", osa)
    assert (reach, move, figures("Low Low – #% # #", osa)[2]) == (25, 4.3, 2)
    assert "A launcher fires half as many missiles" in card

    # Sea Sparrow's 20 and the gun's 23 hit, the gun's 57 misses, and Phalanx hits on 79.
    sparrow = figures("SAM SARH .*? #% –", kinkaid)[0]
    gun, phalanx = (
        figures(f"{name} .*? # #%", kinkaid)[1]
        for name in ("W1 F/A.1.2 Mk45 127mm/54", "W2 P/S.R.2 Mk15 Phalanx")
    )
    assert (sparrow, 23 <= gun < 57, phalanx >= 79) == (40, True, True)

    # The Osas' 30mm have (30% − 10%) / 4 against a Very Small pop-up missile: 04 hits, and 15 misses.
    _, listed = figures("AK-230 30mm/65 D1 # #%", osa)
    assert "Harpoon Very Small, seaskimmer, pop-up" in kinkaid
    assert "no seaskimmer penalty, but a quarter of the chance" in card
    assert (listed + figures("The target is Very Small #", card)[0]) / 4 == 5

    # A Harpoon rolls 44 against its 75%, and its 46 points sink a boat of 10. A 7 gives 70 turns.
    # Each of her two launchers fires four.
    chance, damage, salvo = figures("Mk141 .*? VLow – #% # #", kinkaid)
    assert (chance, damage, salvo, figures("Damage points #", osa)) == (75, 46, 8, [10])
    assert 7 * figures("sinks, in 2D6 × # turns", card)[0] == 70


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_falklands_picket_takes_at_most_16_pages(paper):
    pack = printed("forces/falklands-picket", paper=paper, without_card=True)
    assert pack.pages <= 16
    assert reading.faults(pack) == []


def test_the_referee_is_told_the_stand_ins_that_this_game_uses():
    sidra, convoy = (plain_pages(f"forces/{key}")[0] for key in ("gulf-of-sidra", "convoy-escort"))
    assert "Damage ratio (7.3.1.1)" in sidra
    assert ("A fast listener" in sidra, "A fast listener" in convoy) == (False, True)


def test_the_engagement_sheet_has_modified_chances():
    roster = plain_pages("forces/gulf-of-sidra", side="United States")[0]
    # 40%; +15 for a helicopter; −10 −15 for a seaskimmer; −30 for a fast one. SARH reaches 12 nm for 8.
    # A pop-up is (40 − 10) / 4.
    assert "RIM-7M 0.5–8 40% 0.5–8 55% 0.5–12 15% 0.5–12 8% 0.5–12 10% – – –" in roster
    # Phalanx has 80 − 10 against a seaskimmer, and a quarter of that as one pops up.
    assert "Mk15 Phalanx 0.8 80% 0.8 95% 0.8 70% 0.8 18% –" in roster
    assert "Osa" not in roster


def test_a_ship_has_both_critical_hit_columns_and_a_submarine_one():
    ship, boat = (plain_pages(reference)[0] for reference in ("ships/us-spruance", "ships/su-foxtrot"))
    assert "BY TORPEDOES 1 Weapon mount 2–5 Flooding 6 Sonar 7–8 Engineering 9 Keel 10 Rudder" in ship
    assert "BY TORPEDOES" not in boat
    assert "Battle repair (7.4): 50% ×" in ship
    assert "Breakdown repair after 1 / 12 / 24 / 48 h: 30%" in ship


def weapons(reference):
    return {weapon["name"]: weapon for weapon in document(reference)["derived"]["weapons"]}


def test_rounds_a_turn_and_directors():
    perry, osa = weapons("ships/us-oliver-hazard-perry"), weapons("ships/ly-osa-ii")
    assert (perry["Harpoon"]["rounds_per_turn"], perry["Harpoon"]["directors"]) == (1, [])
    assert perry["SM-1MR"]["directors"]
    assert (perry["Mk46"]["rounds_per_turn"], osa["AK-230 30mm/65"]["rounds_per_turn"]) == (6, None)
    assert (osa["SS-N-2B"]["rounds_per_turn"], osa["SS-N-2B"]["directors"]) == (2, ["D2"])
    assert "4 targets at once" in plain_pages("ships/us-ticonderoga")[0]


def test_a_standoff_weapon_has_its_payloads_figures_and_follows_them():
    edit("torpedoes/mk46", hit_pct=61, damage=23)
    asroc = weapons("ships/us-knox")["ASROC"]
    assert (asroc["attacks"][0]["hit_pct"], asroc["damage"]) == (61, 23)
    assert re.search("ASROC delivers Mk46.*?Standoff.*? 61% 23", plain_pages("ships/us-knox")[0])
    assert_compiled()


def test_tanks_hovering_and_a_submarines_speed():
    loads = {
        load["name"]: load["loaded"]
        for load in document("aircraft/gb-sea-harrier-frs-1")["derived"]["ordnance_loads"]
    }
    assert loads["Fighter"] is False
    assert re.findall(r"(\w+) \d+ \d+ or hover", plain_pages("aircraft/gb-lynx-has-2")[0]) == ["VLow"]
    assert re.search(r"SSN 3\d submerged", plain_pages("forces/convoy-escort", side="Soviet Union")[0])


def test_a_matchup_has_sonobuoys_and_helicopters_and_no_braces(annex):
    patrol = annex("calc", "matchup", "first=P-3C", "second=Foxtrot", "--json").json["result"]["first"]
    assert "DIFAR" in [detection["name"] for detection in patrol["detections"]]
    [helicopter] = annex("calc", "matchup", "first=Spruance", "second=Foxtrot", "--json").json["result"][
        "first"
    ]["helicopters"]
    assert (helicopter["count"], helicopter["weapons"][0]["name"]) == (2, "Mk46")
    assert "{}" not in annex("calc", "matchup", "first=Spruance", "second=Osa II").out


def test_the_forces_page_shows_what_its_pack_holds(client):
    page = client.get("/forces/norwegian-sea/").content.decode()
    assert "Where the units start" in page
    assert re.search(r"2 × SH-\w+ \w+ from A4 Caron", page)
