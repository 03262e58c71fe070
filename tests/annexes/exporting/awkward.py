"""Records that use every field, under names that a spreadsheet or a listing would take for something else."""

from annexes.drafts import Draft
from annexes.fields import Choice, Flag, Number, Text
from annexes.schema.collections import COLLECTIONS
from annexes.writing import apply

TEXTS = [
    "=1+1",
    "+44 (0)20",
    "-x",
    "@SUM(A1)",
    "'quoted",
    "'=A1",
    "#N/A",
    "#1 mount",
    "n/a",
    "none",
    "Total",
    "Name",
    "TRUE",
    "0910",
    "1/2",
    "1e5",
    "1,450",
    "12 Pounder",
    "Mk 13 w/ Harpoon",
    'Mk45 5"/54',
    '"Quoted" name',
    "“Curly”",
    "a; =2+2",
    "Speed: 40",
    "Type 22, Batch 2",
    "Sea Wolf D",
    "Gun // director",
    "> deep",
    "[1]",
    '{"a": 1}',
    "Mk 1*",
    "Old (computed)",
    "a_x0041_b",
    "a | b",
    "<b>&amp;</b>",
    "Köln Киров 大和 🚢",
    "D1",
    "ESM",
    "Remarks",
    "guns/x",
    "Mk 2 without fins",
    "Damaged 20",
    "Hit and Run - at Sea",
    "out of action",
    "team=Red",
    "5 nm Strip",
]


def figures(collection):
    """Return a value for each number, choice and flag field of the collection.

    Equal limits suit a minimum and its maximum alike.
    """
    values = {}
    for name, field in COLLECTIONS[collection].fields.items():
        if isinstance(field, Number):
            values[name] = max(field.minimum, 1) + 0.25 * bool(field.places)
        elif isinstance(field, Choice):
            values[name] = field.options[-1]
        elif isinstance(field, Flag):
            values[name] = len(name) % 2 == 0
    return values


def enter_every_field():
    systems = [name for name, collection in COLLECTIONS.items() if "nation" in collection.fields]
    drafts = [Draft(name, figures(name) | {"name": f"Full {name}", "nation": "no"}) for name in systems]
    drafts += [Draft(name, figures(name) | {"name": "Full"}) for name in ("sources", "nations", "forces")]
    ship = {
        "name": "Refit",
        "nation": "no",
        "variant_of": "Full ships",
        "damage_modifier_pct": -12.5,
        "hulls": [
            {"name": "Oslo", "number": "F300", "from_year": 1966, "to_year": 1994},
            {"name": "Bergen (II)"},
            {"name": "Narvik 1940-45"},
            {"name": "Stavanger", "number": "1967", "to_year": 1998},
        ],
        "printed_damage_row": [0, 10, 20, 30, 36, 40],
        "printed_speed_row": [25.5, 19, 13, 6, 0],
        "printed_submerged_speed_row": [20, 15, 10, 5, 0],
        "submerged_speed_kts": 21,
        "air_group": ["12 Full aircraft"],
        "mounts": ["m7: F(1)1 Full guns //1 Full directors", "m2: A(1)1 Full guns"],
        "remarks": "Critical Hit Armor: Sensors L.\n\n\n  Indented\nSpeed: 99",
        "critical_armor": [],
    }
    unit = {"name": "Thread", "kind": "unit", "quantity": "length", "factor": 1234.567890123456}
    asroc = {"name": "Lobber", "payload": "Full torpedoes", "nuclear_payload": "Full nuclear-weapons"}
    apply([*drafts, Draft("ships", ship), Draft("conversions", unit), Draft("asw-weapons", asroc)])


def enter_namesakes():
    drafts = [
        # An American ship that names Top would get the American radar with that alias.
        Draft("radars", {"key": "top-su", "name": "Top", "nation": "su"}),
        Draft("radars", {"name": "Other", "nation": "us", "aliases": ["Top"]}),
        Draft("ships", {"name": "Third", "nation": "us", "variant_of": "second", "sensors": ["top-su"]}),
    ]
    for key in ("first", "second"):
        drafts.append(Draft("radars", {"key": key, "name": "Twin"}))
        drafts.append(Draft("ships", {"key": key, "name": "Twin", "nation": "us", "sensors": [key]}))
    apply(drafts)


def enter_named(texts):
    """Enter, for each text, a record of each kind that a line can name, and platforms and a force of them."""
    apply([draft for number, text in enumerate(texts) for draft in _named(text, f"odd-{number}")])


def _named(text, key):
    def record(collection, **values):
        fields = COLLECTIONS[collection].fields.items()
        words = {name: text for name, field in fields if isinstance(field, Text) and not field.pattern}
        return Draft(collection, words | {"key": key, "aliases": [f"{text} 2"]} | values)

    yield from map(
        record, ["sources", "nations", "abbreviations", "directors", "radars", "sonars", "torpedoes"]
    )
    yield record("guns", nation=key, sources=[key], citations={"name": {"source": key, "page": text}})
    yield record(
        "aircraft",
        nation=key,
        sensors=[{"sensor": f"sonars/{key}"}],
        loadouts=[{"name": text, "weapons": [{"count": 2, "weapon": f"torpedoes/{key}"}]}],
    )
    yield record(
        "ships",
        nation=key,
        hulls=[{"name": text, "number": text}, {"name": f"{text} 2", "from_year": 1980}],
        critical_armor=[{"area": text, "rating": "light"}],
        mounts=[
            {"barrels": 1, "name": "Gun", "weapon": f"guns/{key}", "director": {"key": key}},
            {"barrels": 3, "name": "Tubes", "loads": [{"count": 3, "weapon": f"torpedoes/{key}"}]},
        ],
        sensors=[{"count": 2, "sensor": f"radars/{key}"}, {"sensor": f"sonars/{key}"}],
        air_group=[{"aircraft": f"aircraft/{key}"}],
    )
    units = [
        {"side": text, "platform": f"ships/{key}", "name": text, "hull_number": text},
        {"side": text, "platform": f"aircraft/{key}", "loadout": text, "aboard": text},
    ]
    yield record(
        "forces",
        start_time="0005",
        sides=[{"name": text, "player": text, "orders": f"{text}\n\n{text}"}, {"name": "Other side"}],
        units=units,
    )
    ship = {
        "weapons": [{"count": 0, "weapon": f"torpedoes/{key}"}],
        "without": [f"radars/{key}", f"guns/{key}"],
        "out_of_action": [f"sonars/{key}", f"directors/{key}"],
        "damage_taken": 3,
    }
    aircraft = {"platform": f"aircraft/{key}", "side": "Ashore", "aboard": text, "without": [f"sonars/{key}"]}
    yield record(
        "forces",
        key=f"{key}-dated",
        year=1987,
        sides=[{"name": "Ashore", "team": text}, {"name": text, "team": "neutral"}],
        airfields=[
            {"side": "Ashore", "name": text, "east_nm": -1.5, "north_nm": 60},
            {"side": text, "name": "Strip"},
        ],
        units=[aircraft, units[0] | ship],
    )
