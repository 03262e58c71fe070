"""A small navy with one of everything that strains a form."""

from tests.pdf.catalog import Catalog

LONG_NAME = ("Wilhelmshaven Memorial Guided Missile Destroyer " * 3)[:99] + "X"
LONG_REMARKS = "\n".join(f"Remark{n} " + "The hull was lengthened in a refit. " * 8 for n in range(90))

SPRUANCE = [
    "F/A(1)2 Mk45 127mm/54 //1 SPG-60 C",
    "P/S(R)2 Mk15 Phalanx C",
    "A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91 D",
    "P/S(4)2 Mk141 w/4 Harpoon D",
    "P&PB/S&SB(4)2 Mk143 ABL w/4 Tomahawk D",
    "F(8)1 Mk16 w/24 ASROC E",
    "P/S(3)2 Mk32 324mm TT w/3 Mk46 F",
    "Aft Pad(1)2 SH-2F B",
]
RADARS = ["SPS-40", "SPS-55", "SPQ-9A", "Mk23 TAS"]


def fleet():
    catalog = Catalog()
    catalog.add("nations", "United States", key="us", systems="western", rate="first")
    catalog.add("nations", "Libya", key="ly", systems="soviet", rate="second")
    catalog.add("sources", "A Book of Ships", key="book", author="A. Writer", year=1987)
    catalog.add("abbreviations", "SAM", meaning="Surface-to-air missile")
    for add in (_weapons, _sensors, _aircraft, _ships, _hard_cases, _forces):
        add(catalog)
    return catalog


def _weapons(catalog):
    add = catalog.add
    gun = {"air_hit_pct": 15, "surface_hit_pct": 40, "ceiling_m": 7000, "bursts_per_turn": 1}
    add("guns", "Mk45 127mm/54", caliber_mm=127, air_range_nm=3.2, surface_range_nm=12.5, damage=6, **gun)
    add("guns", "Mk15 Phalanx", caliber_mm=20, air_range_nm=0.8, air_hit_pct=80, seaskimmer_capable=True)
    add("guns", "AK-230 30mm/65", caliber_mm=30, air_range_nm=1.1, surface_range_nm=2, damage=1, **gun)
    add("guns", "Mk7 406mm/50", caliber_mm=406, surface_range_nm=20.8, damage=68, **gun)
    sam = {"role": "SAM", "min_altitude": "very-low", "max_altitude": "high", "rate_of_fire": 4}
    add("missiles", "RIM-7M", guidance="SARH", min_range_nm=1, max_range_nm=8, air_hit_pct=70, **sam)
    ssm = {"role": "SSM", "guidance": "I/TARH", "min_range_nm": 3, "surface_hit_pct": 80, "rate_of_fire": 8}
    ssm |= {"min_altitude": "very-low", "max_altitude": "low", "very_small": True, "seaskimmer": True}
    ssm |= {"estimated": ["max_range_nm", "speed_kts", "surface_hit_pct"], "fire_and_forget": True}
    add("missiles", "Harpoon", max_range_nm=60, speed_kts=561, damage=46, pop_up=True, **ssm)
    add("missiles", "Tomahawk", max_range_nm=250, speed_kts=475, warhead_kg=454, **ssm)
    add("missiles", "SS-N-2B", max_range_nm=25, speed_kts=594, warhead_kg=500, **ssm)
    torpedo = {"guidance": "AH", "targets": "submarine", "hit_pct": 60, "damage": 22}
    add("torpedoes", "Mk46", key="mk46", speed_kts=45, range_nm=6, **torpedo)
    add("torpedoes", "SET-65", speed_kts=40, range_nm=8, slow_speed_kts=24, slow_range_nm=11, **torpedo)
    add("nuclear-weapons", "W44", key="w44", yield_kt=10)
    add("asw-weapons", "ASROC", kind="standoff", min_range_nm=0.9, max_range_nm=5, payload="mk46", salvo=1)
    add("asw-weapons", "Nuclear ASROC", kind="standoff", max_range_nm=5, nuclear_payload="w44")
    add("asw-weapons", "RBU 6000", kind="mortar", max_range_nm=3.2, hit_pct=25, damage=12, salvo=12)
    add("asw-weapons", "Mk9 DC rail", kind="depth-charge", hit_pct=10, damage=45)
    add("air-ordnance", "Drop tank", kind="tank")
    add("air-ordnance", "Walleye", kind="bomb", guidance="EO", max_range_nm=16, hit_pct=75, damage=75)
    add(
        "air-to-air-missiles",
        "AA-7",
        guidance="SARH",
        range_nm=18,
        speed_kts=1980,
        rating=3.5,
        all_aspect=True,
    )


def _sensors(catalog):
    add = catalog.add
    for name, mode in {"SPG-60": "A/S", "Mk91": "A/S", "Drum Tilt": "A", "Square Tie": "S"}.items():
        add("directors", name, mode=mode)
    for name, kind, nm in zip(RADARS, ["air", "surface", "surface", "air"], [225, 40, 20, 90], strict=True):
        add("radars", name, types=[kind], large_nm=nm, detect_pct=80)
    add("air-radars", "LN-66", types=["surface"], large_nm=36, detect_pct=70)
    sonar = {"active_detect_pct": 70, "passive_range_nm": 3, "passive_detect_pct": 50}
    add("sonars", "SQS-53", kind="hull", active_range_nm=6, convergence_zones=1, **sonar)
    add("sonars", "SQR-19", kind="towed", active_range_nm=0, passive_range_nm=12, convergence_zones=2)


def _aircraft(catalog):
    def load(name, **weapons):
        stores = [{"count": n, "weapon": catalog.find(w.replace("_", " "))} for w, n in weapons.items()]
        return {"name": name, "weapons": stores}

    catalog.add(
        "aircraft",
        "SH-2F",
        key="sh-2f",
        nation="us",
        mission="ASW",
        kind="helicopter",
        size="small",
        ceiling_m=6860,
        ata=0,
        d_ata_loaded=1,
        d_ata_unloaded=1.5,
        range_nm=370,
        mad=True,
        esm=True,
        very_low_speed_kts=130,
        low_speed_kts=143,
        medium_speed_kts=130,
        sonobuoys=15,
        sensors=[{"count": 1, "sensor": catalog.find("LN-66")}],
        loadouts=[load("ASW", Mk46=2), load("Long patrol", Mk46=1, Drop_tank=1)],
        remarks="Flies from frigates and destroyers.",
    )
    catalog.add(
        "aircraft",
        "MiG-23MF Flogger",
        key="mig",
        nation="ly",
        mission="Fighter",
        kind="jet-fighter",
        size="small",
        ceiling_m=18000,
        ata=2.5,
        d_ata_loaded=1.5,
        d_ata_unloaded=3,
        low_speed_kts=730,
        medium_speed_kts=900,
        high_speed_kts=1350,
        loadouts=[load(None, **{"AA-7": 2}), load("Strike", Walleye=2)],
    )


def _ships(catalog):
    catalog.ship(
        "Spruance",
        SPRUANCE,
        [*RADARS, "SQS-53"],
        key="spruance",
        type="DD",
        category="combatant",
        standard_tons=5830,
        speed_kts=33,
        propulsion="COGAG",
        crew=296,
        printed_damage_points=144,
        sources=["book"],
        number_in_class=31,
        in_service_year=1975,
        damage_modifiers=["aluminum-superstructure"],
        critical_armor=[{"area": area, "rating": "light"} for area in ("Sensors", "Mk143 ABL")],
        remarks="Critical Hit Armor: Sensors and Mk143 ABL L.",
    )
    catalog.ship(
        "Osa II",
        ["F/A(2)2 AK-230 30mm/65 //1 Drum Tilt", "PB&SB(1)4 SS-N-2 launcher w/1 SS-N-2B //1 Square Tie"],
        ["SPS-55"],
        key="osa",
        nation="ly",
        type="PTM",
        category="combatant",
        standard_tons=210,
        speed_kts=36,
        propulsion="Diesel",
        crew=30,
        estimated=["crew"],
    )
    catalog.ship(
        "Foxtrot",
        ["PB&SB(6)1 533mm TT w/18 SET-65", "PQ&SQ(4)1 533mm TT w/4 SET-65"],
        ["SPS-55", "SQS-53", "SQR-19"],
        key="foxtrot",
        nation="ly",
        type="SS",
        category="submarine",
        submerged_tons=2400,
        speed_kts=16,
        submerged_speed_kts=15,
        propulsion="Diesel-electric",
        damage_modifiers=["submarine"],
    )
    catalog.ship(
        "Iowa",
        [
            "2F/A(3)3 Mk7 406mm/50 //2 SPG-60",
            "P/S(2)6 Mk45 127mm/54 //4 Mk91",
            "PW/SW/PA/SA(R)4 Mk15 Phalanx",
            "P/S(4)8 Mk143 ABL w/4 Tomahawk",
            "P/S(4)4 Mk141 w/4 Harpoon //=D1",
            "Aft Pad(2)3 SH-2F",
        ],
        RADARS,
        key="iowa",
        type="BB",
        category="combatant",
        standard_tons=45000,
        speed_kts=33,
        propulsion="Steam",
        crew=1537,
        armor="heavy",
    )
    catalog.ship(
        "Nimitz",
        ["SW/PA/SA(8)3 Mk29 w/8 RIM-7M //6 Mk91", "PW/SW/PA/SA(R)4 Mk15 Phalanx"],
        RADARS,
        key="nimitz",
        type="CVN",
        category="aviation",
        standard_tons=81600,
        speed_kts=32,
        propulsion="Nuclear",
        flight_deck="dual",
        catapults=4,
        arresting_gear=True,
        air_group=[{"count": 24, "aircraft": "aircraft/mig"}, {"count": 6, "aircraft": "aircraft/sh-2f"}],
    )


def _hard_cases(catalog):
    odd = ["F(12)2 RBU 6000", "2 Mk9 DC rail", "F(61)2 Mk41 w/53 RIM-7M, 8 Nuclear ASROC //=D1", "P(1)1 Ram"]
    lines = [*SPRUANCE, *odd] * 5
    catalog.ship("Arsenal", lines, RADARS, key="arsenal", standard_tons=20000, speed_kts=30)
    catalog.ship(LONG_NAME, SPRUANCE, RADARS, key="long-name", type="T" * 60, propulsion="W" * 200)
    catalog.ship("Talkative", key="talkative", remarks=LONG_REMARKS)
    catalog.ship("Mystery", key="mystery")
    catalog.add("aircraft", "Bogey", key="bogey", nation="us")
    catalog.add("aircraft", LONG_NAME, key="long-name", nation="us", mission="M" * 60, remarks=LONG_REMARKS)


def unit(side, platform, count=1, **fields):
    unnamed = dict.fromkeys(["name", "hull_number", "loadout", "aboard"])
    return {"side": side, "platform": platform, "count": count, **unnamed, **fields}


def force(catalog, key, units, name="Exercise", **fields):
    names = dict.fromkeys(unit["side"] for unit in units)
    sides = [{"name": side, "player": f"{side} player", "orders": f"Orders for {side}."} for side in names]
    return catalog.add("forces", name, key=key, units=units, **{"sides": sides, **fields})


def _forces(catalog):
    units = [
        unit("Blue", "ships/spruance", name="Kinkaid", hull_number="DD-965"),
        unit("Blue", "aircraft/sh-2f", 2, name="Magus", loadout="asw", aboard="Kinkaid"),
        unit("Green", "ships/osa", 2),
        unit("Green", "ships/foxtrot", name="Al Badr"),
        unit("Green", "aircraft/mig", 9, loadout="2"),
    ]
    weather = {
        "start_time": "2355",
        "sea_state": 5,
        "wind_kts": 25,
        "wind_from_deg": 80,
        "visibility_pct": 60,
    }
    force(catalog, "sidra", units, "Sidra", remarks="The submarine lies in ambush.", **weather)
    force(catalog, "carrier", [unit("Blue", "ships/nimitz"), unit("Blue", "ships/iowa")])
