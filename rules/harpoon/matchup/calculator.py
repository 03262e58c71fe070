"""The matchup calculator."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from rules.arguments import Ask, Platform
from rules.basis import MISSING
from rules.errors import RuleError, invalid_argument, quoted
from rules.exact import json_number, to_fraction
from rules.figures import Figure
from rules.force_units import find_load_index, load_names
from rules.harpoon import wording
from rules.harpoon.attacks.options import AttackOptions, attack_options, defenses, missiles_among
from rules.harpoon.attacks.result_types import Defense, Refusal
from rules.harpoon.detection import Detection, Situation, detections, first_contact, is_uncertain
from rules.harpoon.matchup import rows, shape
from rules.harpoon.shared_types import Night, SeaState
from rules.harpoon.tracing import Support
from rules.harpoon.units.catalog import UnitCatalog
from rules.harpoon.units.placement import PlacedUnit, place, ready_position
from rules.harpoon.units.platforms import Aircraft, OrdnanceLoad, Position, Ship
from rules.labels import inline_label
from rules.load_years import is_available
from rules.working import Working

Where = Annotated[
    Position | None,
    Ask(
        "Its depth or altitude. A submarine is at periscope, a helicopter low and a plane medium if left out."
    ),
]
Speed = Annotated[Fraction | None, Ask("Its speed; its top speed if left out.", "kts", 0, 5000)]
Loadout = Annotated[str, Ask("An aircraft's ordnance load, by name or number; all of them if left out.")]

_MOST_DEFENSES = 1000


def matchup(
    work: Working,
    first: Annotated[Platform, Ask("A ship or aircraft.")],
    second: Annotated[Platform, Ask("Its opponent.")],
    first_position: Where = None,
    second_position: Where = None,
    first_speed_kts: Speed = None,
    second_speed_kts: Speed = None,
    first_loadout: Loadout = "",
    second_loadout: Loadout = "",
    sea_state: SeaState = 3,
    visibility_pct: Annotated[int, Ask("Visibility, from Annex N.", "%", 0, 100)] = 100,
    night: Night = False,
) -> shape.MatchupResult:
    """Work out how two platforms detect each other, which weapons reach, and what one hit does."""
    catalogs = [
        UnitCatalog({**source.included, source.reference: source.document}, work.tables)
        for source in (first, second)
    ]
    units = [
        _place_unit(catalogs[0], "first", first, first_position, first_speed_kts, first_loadout),
        _place_unit(catalogs[1], "second", second, second_position, second_speed_kts, second_loadout),
    ]
    report = _Report(work, Situation(sea_state, visibility_pct, night))
    sides = [
        report.side(catalogs[0], units[0], units[1], first.year),
        report.side(catalogs[1], units[1], units[0], second.year),
    ]
    ranged = [row for side in sides for row in (*side["detections"], *side["weapons"], *side["defenses"])]
    longest = max((row["range_nm"] for row in ranged if row["range_nm"]), default=0)
    return {"first": sides[0], "second": sides[1], "max_range_nm": longest, "missing": report.missing}


def _place_unit(
    catalog: UnitCatalog,
    argument: str,
    source: Platform,
    position: Position | None,
    speed_kts: Fraction | None,
    loadout: str,
) -> PlacedUnit:
    """Return the first or second unit as its arguments describe it, or raise `RuleError`."""
    reference = source.reference
    platform = catalog.platform_in(reference, source.year)
    if position and position not in platform.top_speeds:
        allowed = " or ".join(platform.top_speeds)
        reason = f"must be {allowed} for {platform.name}, not {position}."
        raise invalid_argument(f"{argument}_position", reason)
    speed = None if speed_kts is None else json_number(speed_kts)
    load = _load(catalog.platform(reference), source, loadout, argument)
    unit = place(platform, position or ready_position(platform), speed, load)
    top = platform.top_speeds[unit.position].value
    if speed_kts is not None and top is not None and speed_kts > to_fraction(top):
        reason = f"must be at most {top}, the top speed of {platform.name} there."
        raise invalid_argument(f"{argument}_speed_kts", reason)
    return unit


def _load(platform: Ship | Aircraft, source: Platform, name: str, argument: str) -> OrdnanceLoad | None:
    """Return the load with this name or number, or None for "". Raise `RuleError` if it is not on offer."""
    if not name:
        return None
    if (index := find_load_index(source.document, name)) is None or isinstance(platform, Ship):
        choices = ", ".join(load_names(source.document)) or "none"
        reason = f"{quoted(name)} is not an ordnance load of {platform.name}. It has {choices}."
        raise invalid_argument(f"{argument}_loadout", reason)
    load = platform.loads[index]
    if not is_available(load.from_year, source.year):
        reason = f"{quoted(name)} is not available in {source.year}: its weapons serve from {load.from_year}."
        raise invalid_argument(f"{argument}_loadout", reason)
    return load


@dataclass
class _Report:
    """Builds a matchup's sides, and collects the steps and the missing figures behind them."""

    work: Working
    situation: Situation
    missing: list[shape.MissingFigure] = field(default_factory=list)

    def side(
        self, catalog: UnitCatalog, own: PlacedUnit, enemy: PlacedUnit, year: int | None
    ) -> shape.MatchupSide:
        """Return what `own` can detect, attack and defend against, and record the steps behind it."""
        tables, platform = self.work.tables, own.platform
        sightings = self._detections(own, enemy)
        contact = first_contact(sightings)
        if isinstance(platform, Ship) and platform.unlisted:
            self.work.step("2.2.1", platform.name, "Lists not entered for")
            for figure in platform.unlisted:
                self._record_figure("2.2.1", figure)
        options = self._options(own, enemy)
        refusals = [refusal for refusal in options.refusals if refusal.code != "kind-of-target"]
        cannot_fire, defense_rows = [rows.refusal_row(refusal) for refusal in refusals], []
        for defense in self._defenses(own, enemy):
            if defense.shots:
                defense_rows.append(rows.defense_row(tables, defense))
            elif isinstance(defense.cruising, Refusal):
                cannot_fire.append(rows.refusal_row(defense.cruising, defense.missile))
        helicopters = self._helicopters(catalog, platform, enemy, year) if isinstance(platform, Ship) else []
        return {
            "reference": str(platform.reference),
            "name": platform.name,
            "position": own.position,
            "speed_kts": own.speed_kts.value,
            "damage_points": platform.damage_points.value if isinstance(platform, Ship) else None,
            "contact_nm": contact.range_nm if contact else None,
            "contact_sensor": wording.sensor_name(contact) if contact else None,
            "contact_is_uncertain": is_uncertain(sightings),
            "detections": [rows.detection_row(tables, detection) for detection in sightings],
            "weapons": [rows.strike_row(tables, attack) for attack in options.attacks],
            "cannot_fire": cannot_fire,
            "defenses": sorted(defense_rows, key=lambda row: -(row["range_nm"] or 0)),
            "helicopters": helicopters,
        }

    def _helicopters(
        self, catalog: UnitCatalog, ship: Ship, enemy: PlacedUnit, year: int | None
    ) -> list[shape.Helicopter]:
        """Return the detections and attacks of each type of helicopter that the ship carries."""
        counts: dict[str, int] = {}
        for reference, number, _ in ship.aircraft:
            if reference and catalog.documents.get(reference, {}).get("kind") == "helicopter":
                counts[reference] = counts.get(reference, 0) + number
        tables, results = self.work.tables, list[shape.Helicopter]()
        for reference, count in counts.items():
            helicopter = catalog.aircraft_in(reference, year)
            unit = place(helicopter, ready_position(helicopter))
            sightings = self._detections(unit, enemy)
            results.append(
                {
                    "reference": reference,
                    "name": helicopter.name,
                    "count": count,
                    "detections": [rows.detection_row(tables, detection) for detection in sightings],
                    "weapons": [rows.strike_row(tables, shot) for shot in self._options(unit, enemy).attacks],
                }
            )
        return results

    def _detections(self, own: PlacedUnit, enemy: PlacedUnit) -> list[Detection]:
        """Return the ways that `own` can detect the enemy, and record their steps."""
        results = detections(self.work.tables, own, enemy, self.situation)
        names = own.platform.name, enemy.platform.name
        for detection in results:
            name = wording.sensor_name(detection) + (f" ({detection.mode})" if detection.mode else "")
            self._record("5", name, [detection.support], "{} seeks {} with", *names)
        return results

    def _options(self, own: PlacedUnit, enemy: PlacedUnit) -> AttackOptions:
        """Return the attacks and refusals of `own` against the enemy, and record their steps."""
        options = attack_options(self.work.tables, own, enemy)
        names = own.platform.name, enemy.platform.name
        for attack in options.attacks:
            supports = rows.attack_supports(attack)
            self._record("6.1", attack.weapon.name, supports, "{} attacks {} with", *names)
        for refusal in options.refusals:
            if refusal.support.figures:
                heading = "{} cannot attack {} with"
                self._record("6.1", refusal.weapon.name, [refusal.support], heading, *names)
        return options

    def _defenses(self, own: PlacedUnit, enemy: PlacedUnit) -> list[Defense]:
        """Return a surface ship's defenses against the enemy's missiles, and record their steps.

        Any other unit has none. Raise `RuleError` past `_MOST_DEFENSES` pairs of missile and weapon.
        """
        tables = self.work.tables
        if not isinstance(own.platform, Ship) or own.kind != "surface":
            return []
        missiles = missiles_among(attack_options(tables, enemy, own).attacks)
        weapons = sum("air" in battery.weapon.reaches for battery in own.platform.batteries.values())
        # Each pair is a row with its working, so an absurd armament must not multiply without limit.
        if len(missiles) * weapons > _MOST_DEFENSES:
            raise RuleError(
                f"The two have more than {_MOST_DEFENSES:,} pairs of a missile and a defense against it."
            )
        results = [defense for missile in missiles for defense in defenses(tables, own, missile)]
        for defense in results:
            supports = [shot.support for shot in defense.shots] or [defense.cruising.support]
            names = own.platform.name, defense.missile.name
            self._record("6.3.2", defense.weapon.name, supports, "{} defends against {} with", *names)
        return results

    def _record(self, rule: str, subject: str, supports: list[Support], heading: str, *names: str) -> None:
        """Add a heading to the working, then the figures and steps of each support."""
        self.work.step(rule, subject, heading, *names)
        for support in supports:
            for figure in support.figures:
                self._record_figure(rule, figure)
            self.work.notes += support.steps

    def _record_figure(self, rule: str, figure: Figure[object]) -> None:
        """Add a step for the figure. If it is unknown, also list it among the missing ones."""
        if figure.value is not None:
            label = inline_label(figure.field)
            self.work.step(rule, figure.value, "{}: {}", figure.owner, label, basis=figure.basis)
            return
        label = inline_label(figure.wanted)
        self.work.step(rule, None, "{} lacks its {}", figure.owner, label, basis=MISSING)
        entry = shape.MissingFigure(reference=str(figure.reference), name=figure.owner, field=figure.wanted)
        if entry not in self.missing:
            self.missing.append(entry)
