"""Finding what a player has named, and the list of the weapons that can hit a ship."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from rules.errors import quoted
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip, name_of
from rules.harpoon.game.state import MountState
from rules.harpoon.units.stores import CANNON
from rules.harpoon.units.systems import Weapon
from rules.names import did_you_mean, fold, has_words
from rules.references import Reference

HITTING = {
    "guns": "gun",
    "missiles": "missile",
    "asw-weapons": "ASW weapon",
    "torpedoes": "torpedo",
    "air-ordnance": "air-launched",
}
"""The annexes whose weapons can hit a ship, each with the word that tells namesakes apart."""


def find_named(text: str, names: Mapping[str, Sequence[str]], missing: str, *path: str | int) -> str:
    """Return the key that the text is, or that has it as its label, as another name, or as words of one.

    `names` has each key's label and then its other names. `missing` starts the error if nothing matches.
    """
    tests: list[Callable[[str, Sequence[str]], bool]] = [
        lambda key, _: key.lower() == text.lower(),
        lambda _, spellings: fold(spellings[0]) == fold(text),
        lambda _, spellings: fold(text) in map(fold, spellings),
        lambda _, spellings: any(has_words(spelling, text) for spelling in spellings),
    ]
    begun = [key for key, spellings in names.items() if fold(spellings[0]).startswith(fold(text))]
    for test in tests:
        matches = [key for key, spellings in names.items() if test(key, spellings)]
        if test not in tests[:2] and any(key in begun for key in matches):
            # SS-N-2 may be one missile's alias, yet it begins the names of three.
            matches = list(dict.fromkeys([*matches, *begun]))
        if len(matches) > 1:
            labels = " or ".join(names[key][0] for key in matches[:8])
            raise IllegalAction(f"{quoted(text)} could be {labels}. Say which.", *path)
        if matches:
            return matches[0]
    hint = did_you_mean(text, (spellings[0] for spellings in names.values()))
    raise IllegalAction(f"{missing} {quoted(text)}.{hint}", *path)


def find_mount(ship: LiveShip, text: str) -> MountState:
    mounts = {mount.id: mount for mount in ship.state.mounts}
    names = {key: [name_of(mount)] for key, mount in mounts.items()}
    return mounts[find_named(text, names, f"{ship.label} has no mount", "mount")]


def record_names(scenario: Scenario, references: Iterable[str]) -> dict[str, list[str]]:
    """Return the label, name and aliases of each weapon. A label tells it from namesakes among these."""
    records = {reference: scenario.catalog.documents[reference] for reference in references}
    uses = Counter(fold(record["name"]) for record in records.values())
    labels = {
        reference: f"{record['name']} ({HITTING.get(Reference(reference).collection, reference)})"
        if uses[fold(record["name"])] > 1
        else record["name"]
        for reference, record in records.items()
    }
    uses = Counter(labels.values())
    return {
        reference: [
            labels[reference] if uses[labels[reference]] == 1 else f"{record['name']} ({reference})",
            record["name"],
            *(record.get("aliases") or ()),
        ]
        for reference, record in records.items()
    }


def hitting_weapons(scenario: Scenario) -> Mapping[str, Sequence[str]]:
    """Return the names of every weapon of the catalog that could hit a ship, sorted.

    A list of only those in the game would tell a side what its enemy carries.
    """

    def list_weapons() -> dict[str, list[str]]:
        catalog = scenario.catalog
        references = (key for key in catalog.documents if Reference(key).collection in HITTING)
        weapons = (catalog.system(reference, Weapon) for reference in references)
        armed = (
            weapon for weapon in weapons if weapon.reaches or (weapon.purpose and not weapon.purpose.value)
        )
        names = record_names(scenario, (str(weapon.reference) for weapon in armed))
        names[CANNON] = ["Aircraft cannon"]
        return dict(sorted(names.items(), key=lambda item: item[1][0].lower()))

    return scenario.tables.remember(hitting_weapons, list_weapons)
