"""A seat's forms as a game has left them, to go on with on paper."""

from collections.abc import Iterator, Sequence

from pdf.forms.air_card import air_card
from pdf.forms.air_stores import Airframe
from pdf.forms.figures import Figures
from pdf.forms.ship_sheet import BattleMarks, ship_sheet
from pdf.job import Job, Printed
from pdf.layout.cells import Words
from pdf.layout.pages import Sheet
from pdf.publish import render_sheets
from pdf.scenario.air_operations import AircraftRow, air_operations
from pdf.scenario.log_sheet import filled_log_sheet
from rules.basis import MARKS
from rules.display import format_number
from rules.harpoon.forces import Flight, Side
from rules.harpoon.game import descriptions
from rules.harpoon.game.aircraft import LiveAircraft, aircraft_based_on
from rules.harpoon.game.criticals import title_of
from rules.harpoon.game.events import LogEntry
from rules.harpoon.game.move import LiveUnit
from rules.harpoon.game.orders import describe_level
from rules.harpoon.game.plot.describing import format_place
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip, name_of
from rules.harpoon.game.standing import as_she_stands
from rules.harpoon.game.state import GameState
from rules.records import Record


def game_pack(
    job: Job, scenario: Scenario, state: GameState, seat: str | None, log: Sequence[LogEntry]
) -> Printed:
    """Return a PDF of a side's Forms 1 to 4 as they stand, or for the referee of every side's."""
    sides = scenario.sides.values() if seat is None else [scenario.sides[seat]]
    force = _force_figures(job, scenario, state)
    sheets = [sheet for side in sides for sheet in _side_sheets(force, scenario, state, side, log)]
    return render_sheets(job, " ".join(filter(None, [f"{force['name']}:", seat, state.time])), sheets)


def _force_figures(job: Job, scenario: Scenario, state: GameState) -> Figures:
    """Return the force's figures, with any sea state that the referee has set in place of its own."""
    document: Record = dict(scenario.force)
    if state.sea_state != scenario.force["derived"]["sea_state"]:
        derived = document["derived"] | {"sea_state": None, "wave_height_ft": None}
        document |= {"sea_state": state.sea_state, "derived": derived}
    return Figures(job, document, scenario.force_reference)


def _side_sheets(
    force: Figures, scenario: Scenario, state: GameState, side: Side, log: Sequence[LogEntry]
) -> Iterator[Sheet]:
    job = force.job
    for member in side.ships:
        ship = LiveShip(scenario, state, member.number)
        figures = Figures.of_unit(job, as_she_stands(ship))
        yield ship_sheet(figures, member.own_name, member.number, battle=_battle_marks(ship))
    for flight in side.flights:
        yield _air_card(
            job, flight, [LiveAircraft(scenario, state, member.number) for member in flight.aircraft]
        )
    for base in side.air_bases:
        yield air_operations(
            force, base, [*map(_form_4_row, aircraft_based_on(scenario, state, base.number))]
        )
    yield filled_log_sheet(force, side, [entry for entry in log if _is_for(side, entry)], state.time)


def _is_for(side: Side, entry: LogEntry) -> bool:
    """Return True for an entry of a side's Form 3: its own, one for all, or its team's contact."""
    is_contact = entry["column"] == "targeting" and entry["unit"] is None
    return "secret" not in entry and entry["side"] in (
        None,
        *(side.team.side_names if is_contact else [side.name]),
    )


def _motion(unit: LiveUnit) -> Iterator[str]:
    """Yield a phrase for each of a unit's position, course and speed that is known."""
    if unit.game.plot and unit.piece.place:
        yield f"at {format_place(unit, unit.piece.place)}"
    if unit.state.course_deg is not None:
        yield f"course {unit.state.course_deg:03}"
    if unit.state.speed_kts is not None:
        yield f"{format_number(unit.state.speed_kts)} kts"


def _battle_marks(ship: LiveShip) -> BattleMarks:
    hours, title = ship.game.hours_after, f"AT {ship.game.time}"
    if hours is not None:
        title = f"{hours} H AFTER THE BATTLE" if hours else "AFTER THE BATTLE"
    modes = {
        director.id: " to ".join(mode.title() for mode in (director.mode, director.next_mode) if mode)
        for director in ship.state.directors
    }
    hits = [title_of(ship, hit.hit) for hit in ship.state.critical_hits if hit.status != "repaired"]
    lost = [aircraft.platform.reference for aircraft in ship.aircraft if aircraft.is_lost]
    return BattleMarks(title, list(_state_lines(ship)), hits, modes, lost)


def _state_lines(ship: LiveShip) -> Iterator[str]:
    """Yield a sentence for each part of her state that the form has no box for."""
    state, now = ship.state, list(descriptions.summarize(ship))
    if not ship.is_lost:
        now += _motion(ship)
    if top := ship.max_speed:
        now.append(f"top speed {format_number(top)}{MARKS.get(ship.speed_basis, '')} kts")
    systems = {name_of(system): descriptions.describe_system(ship, system) for system in state.systems}
    lists = {
        "Now": now,
        "Critical hits": [descriptions.describe_critical(ship, hit) for hit in state.critical_hits],
        "Systems": [
            f"{name}: {text.lower()}" for name, text in systems.items() if text != descriptions.WORKING
        ],
        "Fired in this turn": [mount.id for mount in state.mounts if mount.fired],
    }
    yield from (f"{label}: {'; '.join(items)}." for label, items in lists.items() if items)
    yield from descriptions.effects_on(ship)
    yield from descriptions.describe_start(ship)


def _air_card(job: Job, flight: Flight, aircraft: Sequence[LiveAircraft]) -> Sheet:
    """Return a flight's Form 2, with the loads in use, or all of them while any aircraft has none chosen."""
    airframes = []
    for unit in aircraft:
        state, phrases = unit.state, list(descriptions.summarize(unit))
        if state.status == "airborne":
            if launched := state.sorties[-1].launched:
                phrases.append(f"launched {launched}")
            phrases += [describe_level(state.level), *_motion(unit)]
        airframes.append(
            Airframe(
                unit.id, unit.member.own_name, state.rounds, state.load, unit.is_lost, ", ".join(phrases)
            )
        )
    chosen = {airframe.load for airframe in airframes}
    loads = None if None in chosen else sorted(load for load in chosen if load is not None)
    bases = dict.fromkeys(unit.scenario.label_of(unit.state.base) for unit in aircraft if unit.state.base)
    return air_card(Figures.of_unit(job, flight.element.platform), airframes, loads, ", ".join(bases) or None)


def _form_4_row(aircraft: LiveAircraft) -> AircraftRow:
    sorties = aircraft.state.sorties
    return AircraftRow(
        aircraft.member,
        Words(aircraft.load_name or ""),
        [step for step in aircraft.preparations if aircraft.has_done(step)],
        "\n".join(sortie.launched or "start" for sortie in sorties),
        "\n".join(sortie.landed or "" for sortie in sorties),
        ", ".join(descriptions.summarize(aircraft)),
    )
