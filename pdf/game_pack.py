"""A seat's forms as a game has left them, to go on with on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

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
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip, name_of
from rules.harpoon.game.standing import as_she_stands
from rules.harpoon.game.state import GameState


def game_pack(
    job: Job, scenario: Scenario, state: GameState, seat: str | None, log: Sequence[LogEntry]
) -> Printed:
    """Return a PDF of a side's Forms 1 to 4 as they stand, or for the referee of every side's."""
    sides = scenario.sides.values() if seat is None else [scenario.sides[seat]]
    force = Figures(job, dict(scenario.force), scenario.force_reference)
    if state.sea_state != force["sea_state"]:
        weather = {"sea_state": state.sea_state, "wave_height_ft": None}
        force = replace(
            force,
            document=force.document
            | weather
            | {"derived": force.document["derived"] | dict.fromkeys(weather)},
        )
    sheets = [sheet for side in sides for sheet in _side_sheets(force, scenario, state, side, log)]
    return render_sheets(job, " ".join(filter(None, [f"{force['name']}:", seat, state.time])), sheets)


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
    yield filled_log_sheet(
        force, side, [entry for entry in log if entry["side"] in (None, side.name)], state.time, 0
    )


def _motion(unit: LiveUnit) -> list[str]:
    """Return a phrase for each of a unit's course and speed that is known."""
    course, speed = unit.state.course_deg, unit.state.speed_kts
    return [
        *([] if course is None else [f"course {course:03}"]),
        *([] if speed is None else [f"{format_number(speed)} kts"]),
    ]


def _battle_marks(ship: LiveShip) -> BattleMarks:
    state, top, hours = ship.state, ship.max_speed, ship.game.hours_after
    now = [*descriptions.summarize(ship)]
    if not ship.is_lost:
        now += [
            *_motion(ship),
            *(
                []
                if top is None
                else [f"top speed {format_number(top)} kts{MARKS.get(ship.speed_basis, '')}"]
            ),
        ]
    hits = [descriptions.describe_critical(ship, hit) for hit in state.critical_hits]
    systems = ((system, descriptions.describe_system(ship, system)) for system in state.systems)
    losses = [
        f"{name_of(system)}: {text.lower()}" for system, text in systems if text != descriptions.WORKING
    ]
    fired = [mount.id for mount in state.mounts if mount.fired]
    lists = {"Now": now, "Critical hits": hits, "Systems": losses, "Fired in this turn": fired}
    return BattleMarks(
        f"AT {ship.game.time}"
        if hours is None
        else f"{hours} H AFTER THE BATTLE"
        if hours
        else "AFTER THE BATTLE",
        [
            *(f"{label}: {'; '.join(items)}." for label, items in lists.items() if items),
            *descriptions.effects_on(ship),
            *descriptions.describe_start(ship),
        ],
        [title_of(ship, hit.hit) for hit in state.critical_hits if hit.status != "repaired"],
        {
            director.id: " to ".join(mode.title() for mode in (director.mode, director.next_mode) if mode)
            for director in state.directors
        },
        [aircraft.platform.reference for aircraft in ship.aircraft if aircraft.is_lost],
    )


def _air_card(job: Job, flight: Flight, aircraft: Sequence[LiveAircraft]) -> Sheet:
    """Return a flight's Form 2, with the loads in use, or all of them while any aircraft has none chosen."""
    airframes = []
    for unit in aircraft:
        state, phrases = unit.state, list(descriptions.summarize(unit))
        if state.status == "airborne":
            launched = state.sorties[-1].launched
            phrases += [
                *([f"launched {launched}"] if launched else []),
                describe_level(state.level),
                *_motion(unit),
            ]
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
