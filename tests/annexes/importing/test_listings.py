import re

import pytest

from tests.annexes.importing.reader import errors, read, values


def listed(text):
    return values(text, "list.txt")


def comparable(text):
    return re.sub(r"(\\t|\s)+", " ", repr(listed(text)).lower())


@pytest.mark.parametrize("sample", ["gulf-of-sidra.txt", "air-listings.txt"])
@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: re.sub("  +", "\t", text),
        lambda text: re.sub("  +", "  ", text),
        lambda text: text.replace("\n", "  \n    "),
        lambda text: text.replace("\n\n\n", "\n"),
        lambda text: text.replace("\n\n\n", "\n\n-----\n"),
        lambda text: re.sub(r"  +(?=[A-Z][\w -]+:)", "\n", text),
        lambda text: f"North Sea campaign\n\n\n{text}",
    ],
)
def test_spacing_and_case_do_not_matter(samples, sample, retyped):
    text = (samples / sample).read_text()
    assert comparable(retyped(text)) == comparable(text)


def test_a_nation_on_its_own_applies_to_all_that_follow():
    found = listed(
        "Nation: Norway\n\nOslo  FF\nSpeed: 25\n\nStorm\nSpeed: 32\n\n\nNation: US\nKnox  FF\nCrew: 257\n"
    )
    assert [(ship["name"], ship["nation"]) for ship in found] == [
        ("Oslo", "Norway"),
        ("Storm", "Norway"),
        ("Knox", "US"),
    ]


def test_an_aircrafts_sensors_fill_their_own_fields():
    [aircraft] = listed(
        "Lynx  ASW\nNation: UK\nATA: 0\nSensors:\nSeaspray, FLIR\nMAD, ESM, IRST, TCS, 12 sonobuoys\n"
    )
    assert (aircraft["sensors"], aircraft["sonobuoys"]) == (["Seaspray"], 12)
    assert [aircraft[name] for name in ("flir", "mad", "esm", "irst", "tcs")] == [True] * 5


def test_a_force_by_side():
    text = 'Raid\nStart time: 0910\nSide: Blue\nPlayer: Anna\nKnox "Hepburn"\n'
    text += "Side: Red\n3 Osa II\nOrders: Attack.\n"
    [draft] = read(text, "raid.txt").drafts
    assert draft.collection == "forces"
    assert draft.values["units"] == ['Blue: Knox "Hepburn"', "Red: 3 Osa II"]
    assert draft.values["sides"] == [{"name": "Blue", "player": "Anna"}, {"name": "Red", "orders": "Attack."}]
    assert draft.place_of(("units", 1)).line == 7


def test_a_line_set_off_is_text():
    [ship] = listed("Oslo\nNation: Norway\nRemarks:\n> Speed: fair\n>\n> Good.\n")
    assert ship["remarks"] == "Speed: fair\n\nGood."


def test_estimated_names_fields_in_everyday_words():
    [ship] = listed(
        "Oslo\nNation: Norway\nDisplacement: 1700 full\nCrew: 150\nEstimated: displacement, crew\n"
    )
    assert ship["estimated"] == ["full_load_tons", "crew"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Spead: 25", "Did you mean Speed?"),
        ("Crew: 160", "given twice"),
        ("F(1)1 Mk45", "has no label"),
        ("Speed: 20-25", "is a range"),
    ],
)
def test_errors_name_their_line(line, reason):
    [error] = errors(f"Oslo  FF\nNation: Norway\nCrew: 150\n{line}\n", "list.txt")
    assert error.startswith("list.txt, line 4: ")
    assert reason in error


@pytest.mark.parametrize("remarks", ["Refitted", "Old.\nRefit in 1980."])
def test_a_remark_before_a_note_is_no_ship(remarks):
    [oslo] = listed(f"Nation: Norway\n\nOslo  FF\nSpeed: 25\nRemarks:\n{remarks}\nNote: Sank in 1994.\n")
    assert oslo["remarks"] == f"{remarks}\nSank in 1994."
