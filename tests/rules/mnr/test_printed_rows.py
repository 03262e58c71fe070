"""The game's tables, cell by cell, against the starter catalog; and how near the suggestion rule comes."""

import re
from pathlib import Path

import pytest

import rules
from annexes.operations import starter
from rules.mnr.suggestion import SUGGESTED
from rules.names import fold

# To horizon, OTH, OTH AA, ASW, damage points, and a carrier's attack, fighter and recon groups.
SHIPS = """
su-kuznetsov                 2 2 Y Y 12 1 1 1
su-kiev                      2 N Y Y 10
su-moskva                    1 N Y Y 10
su-kynda                     3 1 Y Y 7
su-kresta-i                  1 1 N Y 7
su-kresta-ii                 1 1 Y Y 7
su-kara                      3 1 Y Y 7
su-kirov                     3 2 Y Y 8
su-sovremenny                3 2 Y Y 7
su-udaloy                    1 1 Y Y 7
su-neustrashimy              1 1 Y Y 5
su-slava                     4 2 Y Y 7
su-mod-kashin                2 1 Y Y 5
su-krivak-ii                 1 N Y Y 5
su-krivak-iii                1 1 Y Y 5
us-john-f-kennedy            2AA N N N 15 2 2 1
us-nimitz                    2AA N N N 15 2 2 1
us-enterprise                2AA N N N 15 2 2 1
us-arleigh-burke-flight-iii  3 2 Y Y 6
us-arleigh-burke             2 1 Y Y 6
us-ticonderoga               3 2 Y Y 7
us-virginia                  3 1 Y Y 7
us-california                2 1 Y Y 7
us-kidd                      2 1 Y Y 6
us-spruance                  2 1 Y Y 6
us-oliver-hazard-perry       2 1 Y Y 5
us-knox                      2 N Y Y 5
gb-invincible                2AA N N N 10 1 1 1
gb-type-82                   2 1 Y Y 6
gb-type-42                   2 N N Y 6
gb-type-22-batch-1           2 N N Y 5
gb-type-22-batch-3           3 N N Y 6
gb-type-23                   3 2 N Y 5
gb-leander-batch-2ta         2 N N Y 5
gb-leander-batch-2b          1 N N Y 5
"""
ROWS = {key: cells for key, *cells in map(str.split, SHIPS.strip().splitlines())}
# Each name as the game spells it, with its rate of fire and air-to-air dice.
AIRCRAFT = {
    "Tu 95 Bear D": (2, 1), "Tu95 Bear G": (3, 1), "Tu22M Backfire": (4, 1), "Su25T": (1, 2), "Su27": (3, 2),
    "MiG29": (2, 2), "Orion P3": (3, 1), "F14 Tomcat": (3, 3), "FA18 Hornet": (3, 3),
    "Bruget Atlantique": (3, 1), "Tornado IDS": (2, 3), "Euro Fighter": (2, 3), "Mirage 2000": (2, 3),
    "Etendard": (2, 2), "AV8": (None, 3), "Sea Harrier": (None, 3), "Rafale": (None, 3),
}  # fmt: skip
MANUAL = Path(__file__).parents[3] / "docs" / "game-systems.md"


@pytest.fixture(scope="module")
def catalog():
    return starter.read_records(starter.fixture_files())


def named(catalog, name):
    platforms = [
        record for reference, record in catalog.items() if reference.startswith(("ships/", "aircraft/"))
    ]
    return [record for record in platforms if fold(name) in map(fold, [record["name"], *record["aliases"]])]


def suggestion(catalog, key, **changes):
    record = catalog[f"ships/{key}"] | changes
    document = record | {"derived": rules.derive("ships", record, catalog, rules.default_tables()).values}
    return rules.calculate("mnr-suggest", {"ship": rules.Platform("ships", document, catalog)})


def test_all_35_ship_rows(catalog):
    assert len(ROWS) == 35
    for key, cells in ROWS.items():
        ship = catalog[f"ships/{key}"]
        entered = [
            f"{ship['mnr_attack_dice']}{'AA' * ship['mnr_aa_only']}",
            str(ship["mnr_oth_dice"] or "N"),
            *("NY"[ship[name]] for name in ("mnr_oth_aa", "mnr_asw")),
            str(ship["mnr_damage_points"]),
            *(
                str(groups)
                for role in ("attack", "fighter", "recon")
                if (groups := ship[f"mnr_{role}_groups"])
            ),
        ]
        assert entered == cells, key
        assert ship["citations"]["mnr_attack_dice"]["source"] == "modern-naval-rules"


def test_the_aircraft(catalog):
    for name, dice in AIRCRAFT.items():
        assert {
            (record["mnr_attack_dice"], record["mnr_air_to_air_dice"]) for record in named(catalog, name)
        } == {dice}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Arleight Burke", "us-arleigh-burke"),
        ("Arleigh Burke Flight I", "us-arleigh-burke"),
        ("Soverimennyi", "su-sovremenny"),
        ("O.H.Perry", "us-oliver-hazard-perry"),
        ("Kashin Mod", "su-mod-kashin"),
        ("York Class", "gb-type-23"),
        ("Leander Type 2TA", "gb-leander-batch-2ta"),
    ],
)
def test_the_games_spellings_join_the_records_own_aliases(catalog, name, key):
    assert [record["key"] for record in named(catalog, name)] == [key]


def test_the_other_tables():
    def column(table, *names):
        rows = rules.default_tables().table(table).rows.values()
        return " ".join("-".join(str(row[name]) for name in names) for row in rows)

    assert column("mnr-air-to-air", "dice") == "3 2 3 3 2 1 3 2"
    assert column("mnr-distances", "inches") == "8 7 6 1 12 12 12 6 24 48 24 36 6 24"
    assert column("mnr-battle-groups", "least", "most") == (
        "1-1 1-1 1-1 3-3 1-1 1-1 1-1 2-3 1-2 1-2 1-1 1-1 1-1 3-5 1-1"
    )


def test_the_manual_says_how_often_the_suggestion_is_right(catalog):
    right = []
    for key in ROWS:
        suggested = suggestion(catalog, key).result
        right.append([suggested[name] == catalog[f"ships/{key}"][name] for name in SUGGESTED])
    counts = [*map(sum, zip(*right, strict=True)), sum(map(all, right))]
    stated = re.search(r"\| Rows reproduced, of 35 \|(.+)\|", MANUAL.read_text(encoding="utf-8"))[1]
    assert [int(cell) for cell in stated.split("|")] == counts


def test_a_suggestion_is_an_estimate(catalog):
    # Four Styx of 25 nm, no air defense missiles, and 210 tons.
    answer = suggestion(catalog, "ly-osa-ii")
    assert [answer.result[name] for name in SUGGESTED] == [2, False, 0, False, False, 2]
    assert answer.result["estimated"] == list(SUGGESTED)
    assert {step.basis for step in answer.working} == {"estimated"}


def test_a_merchant_has_no_dice(catalog):
    found = suggestion(catalog, "ly-osa-ii", category="merchant", mounts=[], standard_tons=9000).result
    assert [found[name] for name in SUGGESTED] == [0, False, 0, False, False, 6]


def test_there_is_no_suggestion_for_a_submarine_or_without_a_tonnage(catalog):
    with pytest.raises(rules.RuleError, match="Only a surface ship"):
        suggestion(catalog, "su-foxtrot")
    with pytest.raises(rules.RuleError, match="has no displacement"):
        suggestion(catalog, "ly-osa-ii", standard_tons=None, light_tons=None, full_load_tons=None)
