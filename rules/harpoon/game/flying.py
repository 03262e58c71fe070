"""Readying, launching and landing aircraft against the clock (4.3.5)."""

from collections import Counter
from collections.abc import Callable

from rules.basis import MARKS, STAND_IN
from rules.errors import quoted
from rules.force_units import find_load_index
from rules.harpoon.clock import TURNS_IN_A_MINUTE
from rules.harpoon.derived.ship_warnings import has_flight_deck
from rules.harpoon.forces import Airfield
from rules.harpoon.game.actions import AirAction, Hold, Land, Launch, Ready
from rules.harpoon.game.aircraft import ARM, LiveAircraft
from rules.harpoon.game.errors import IllegalAction
from rules.harpoon.game.move import Move
from rules.harpoon.game.plot.geometry import range_nm, run_nm
from rules.harpoon.game.plot.state import Piece
from rules.harpoon.game.report import Report
from rules.harpoon.game.scenario import Scenario
from rules.harpoon.game.ships import LiveShip
from rules.harpoon.game.state import GameState, Sortie
from rules.labels import label_for

_TURNS_TO_LAUNCH = 5 * TURNS_IN_A_MINUTE
# The parts of a flight deck whose damage stops an aircraft that needs a runway.
_DECK_NEEDED = {"launch": ("forward", "midships"), "land": ("midships", "aft")}


def ready(move: Move, action: Ready) -> None:
    _for_each(move, action, lambda aircraft, report: _ready(aircraft, report, action.load))


def launch(move: Move, action: Launch) -> None:
    _for_each(move, action, _order_launch)


def land(move: Move, action: Land) -> None:
    _for_each(move, action, lambda aircraft, report: _order_landing(aircraft, report, action.base))


def hold(move: Move, action: Hold) -> None:
    _for_each(move, action, _hold)


def _for_each(move: Move, action: AirAction, apply: Callable[[LiveAircraft, Report], None]) -> None:
    """Apply an order to an aircraft, or to all of its flight that can obey. Raise if none can."""
    unit = move.own_unit(action.unit, even_if_lost=action.flight)
    if not isinstance(unit, LiveAircraft):
        raise IllegalAction(f"{unit.label} is not an aircraft.", "unit")
    members = unit.flight.aircraft if action.flight else [unit.member]
    refusals = []
    for aircraft in (LiveAircraft(move.scenario, move.state, member.number) for member in members):
        try:
            apply(aircraft, move.report("movement", aircraft.id))
        except IllegalAction as refusal:
            refusals.append(refusal)
    if len(refusals) == len(members):
        raise refusals[0]


def _require_status(aircraft: LiveAircraft, status: str) -> None:
    if aircraft.state.status != status:
        where = "aboard a ship or at an airfield" if status == "aboard" else "in the air"
        raise IllegalAction(f"{aircraft.label} is not {where}.", "unit")


def _find_load(aircraft: LiveAircraft, chosen: str) -> int:
    index = find_load_index(dict(aircraft.platform.document), chosen)
    names = [load.name for load in aircraft.platform.loads]
    if chosen in names:
        return names.index(chosen)
    if index is None:
        raise IllegalAction(
            f"{aircraft.label} has no load {quoted(chosen)}. Its loads: {', '.join(names) or 'none'}.", "load"
        )
    return index


def _ready(aircraft: LiveAircraft, report: Report, chosen: str | None) -> None:
    """Do the steps that an aircraft still lacks, one after another. At the start of a game they take no time.

    One that starts in the air with no load chosen is only given its load.
    """
    state, turn = aircraft.state, aircraft.game.turn
    load = _find_load(aircraft, chosen) if chosen else state.load
    if state.status == "airborne" and state.load is None and load is not None and state.sorties == [Sortie()]:
        state.load = load
        state.rounds = aircraft.full_rounds | state.rounds
        report.say(f"It flies with the load {aircraft.platform.loads[load].name}.")
        return
    _require_status(aircraft, "aboard")
    prepared = {step: done for step, done in state.prepared.items() if step != ARM or load == state.load}
    if not (steps := [step for step in aircraft.preparations if step not in prepared]):
        raise IllegalAction(f"{aircraft.label} has been ordered ready already.", "unit")
    done = max([turn, *prepared.values()])
    for step in steps:
        is_needed = step != ARM or load != state.load or state.rounds != aircraft.full_rounds
        if is_needed and turn:
            minutes = report.whole("ready-times", step, "minutes")
            done += report.step("4.3.5.4", minutes, "Minutes: {}", label_for(step)) * TURNS_IN_A_MINUTE
        prepared[step] = done
    state.load, state.prepared, state.launch_turn = load, prepared, None
    state.rounds = aircraft.full_rounds
    armed = "" if not aircraft.platform.loads else f" with {aircraft.load_name or 'no load'}"
    report.say(f"Ready{armed} {f'at {aircraft.game.time_of(done)}' if turn else 'from the start'}.")


def _order_launch(aircraft: LiveAircraft, report: Report) -> None:
    """Order a launch five minutes after the aircraft is ready (4.3.5.4)."""
    _require_status(aircraft, "aboard")
    state, ready_turn = aircraft.state, aircraft.ready_turn
    if ready_turn is None:
        raise IllegalAction(f"{aircraft.label} is not ready. Order it ready first.", "unit")
    if state.launch_turn is not None:
        raise IllegalAction(f"{aircraft.label} has been ordered to launch already.", "unit")
    if reason := obstacle(aircraft, str(state.base), "launch"):
        raise IllegalAction(f"{aircraft.label} cannot launch. {reason}", "unit")
    state.launch_turn = max(ready_turn, aircraft.game.turn) + _TURNS_TO_LAUNCH
    report.step(
        "4.3.5.4", _TURNS_TO_LAUNCH // TURNS_IN_A_MINUTE, "Minutes in which a ready aircraft launches"
    )
    report.say(f"To launch at {aircraft.game.time_of(state.launch_turn)}.")


def bases_for(aircraft: LiveAircraft) -> list[str]:
    """Return the ids of its team's airfields, and of the ships whose deck or pad can take it."""
    bases = (base for side in aircraft.side.team_sides for base in side.air_bases)
    return [
        base.number
        for base in bases
        if isinstance(base, Airfield)
        or base is aircraft.flight.aboard
        or not aircraft.needs_a_runway
        or has_flight_deck(dict(base.platform.document))
    ]


def _order_landing(aircraft: LiveAircraft, report: Report, named: str | None) -> None:
    _require_status(aircraft, "airborne")
    base, bases = named.upper() if named else aircraft.state.base, bases_for(aircraft)
    if base is None or base not in bases:
        choices = ", ".join(map(aircraft.scenario.label_of, bases)) or "none"
        raise IllegalAction(f"Say where {aircraft.label} lands. Its choices: {choices}.", "base")
    if reason := obstacle(aircraft, base, "land"):
        raise IllegalAction(f"{aircraft.label} cannot land there. {reason}", "base")
    aircraft.state.landing_on = base
    when = "as soon as it gets there" if aircraft.game.plot else "when the clock next moves"
    report.say(f"To land on {aircraft.scenario.label_of(base)} {when}.")


def _hold(aircraft: LiveAircraft, report: Report) -> None:
    state = aircraft.state
    if state.launch_turn is None and state.landing_on is None:
        raise IllegalAction(f"{aircraft.label} has no launch or landing to call off.", "unit")
    report.say(f"Its {'landing' if state.landing_on else 'launch'} is called off.")
    state.launch_turn = state.landing_on = None


def obstacle(aircraft: LiveAircraft, base: str, operation: str) -> str | None:
    """Return what keeps an aircraft from a `launch` from a base, or from a `land` on it, or else None."""
    if base not in aircraft.game.ships:
        return None
    ship = LiveShip(aircraft.scenario, aircraft.game, base)
    pads = [mount for mount in ship.state.mounts if ship.line_of(mount).carries_aircraft]
    if ship.is_lost or ship.is_submerged:
        return f"{ship.label} is {'out of the game' if ship.is_lost else 'submerged'}."
    if ship.has_major_fire:
        return f"{ship.label} has a major fire (7.3.2.1.4)."
    if pads and not has_flight_deck(dict(ship.platform.document)) and all(pad.loss for pad in pads):
        return f"The pad of {ship.label} is destroyed."
    if aircraft.needs_a_runway and any(
        hit.detail in _DECK_NEEDED[operation] for hit in ship.hits("flight-deck")
    ):
        return f"The flight deck of {ship.label} is holed.{MARKS[STAND_IN]}"
    return None


def deck_rate(scenario: Scenario, state: GameState, base: str, operation: str) -> int | None:
    """Return how many aircraft a ship can `launch` or `land` in this turn, or None for an airfield."""
    if base not in state.ships:
        return None
    ship = LiveShip(scenario, state, base)
    spots = sum(line.mount["barrels"] or 1 for line in ship.platform.lines if line.carries_aircraft)
    catapults = (ship.platform.document["catapults"] or 0) if operation == "launch" else 0
    rate = max(1, spots + catapults)
    # Half of an odd rate comes out right over two turns.
    return (rate + state.turn % 2) // 2 if ship.hits("bridge") else rate


def launch_and_land(move: Move) -> None:
    """Carry out the launches and landings that are due, as far as each deck's rate allows."""
    made = Counter[tuple[str, str]]()
    for aircraft in move.all_aircraft():
        state = aircraft.state
        if not (state.landing_on or (state.launch_turn is not None and state.launch_turn <= move.state.turn)):
            continue
        base, operation = (state.landing_on, "land") if state.landing_on else (str(state.base), "launch")
        report, rate = (
            move.report("movement", aircraft.id),
            deck_rate(move.scenario, move.state, base, operation),
        )
        if reason := obstacle(aircraft, base, operation):
            state.launch_turn = state.landing_on = None
            report.say(f"It cannot {operation}. {reason}")
        elif (rate is None or made[base, operation] < rate) and not _is_on_its_way(aircraft):
            made[base, operation] += 1
            if rate is not None:
                report.cite("lost-rules", "launch-rate", "text")
            (touch_down if state.landing_on else take_off)(aircraft, base)
            report.say(
                f"{'Lands on' if operation == 'land' else 'Launches from'} {move.scenario.label_of(base)}."
            )
            _warn_of_rough_sea(move, report, base)


def _is_on_its_way(aircraft: LiveAircraft) -> bool:
    """Return True on a plot if an aircraft is to land, and is more than a turn's flight from its base."""
    base = aircraft.state.landing_on
    if not (base and aircraft.game.plot):
        return False
    here, there = aircraft.piece.place, aircraft.place_of(base)
    return bool(here and there and range_nm(here, there) > max(1, run_nm(aircraft.state.speed_kts or 0)))


def _warn_of_rough_sea(move: Move, report: Report, base: str) -> None:
    if base in move.state.ships:
        safe = LiveShip(move.scenario, move.state, base).platform.document["derived"]["safe_sea_state"]
        if safe is not None and (move.state.sea_state or 0) > safe:
            report.say(
                f"The sea is over her safe state of {safe}. The referee decides on any accident (4.3.5)."
            )


def take_off(aircraft: LiveAircraft, base: str | None) -> None:
    """Put an aircraft in the air, at Low altitude or the nearest to that."""
    state = aircraft.state
    if aircraft.game.plot:
        _launch_onto_the_plot(aircraft)
    state.status, state.base = "airborne", base
    state.launch_turn, state.airborne_since = None, aircraft.game.turn
    state.level = "low" if "low" in aircraft.levels else aircraft.levels[0]
    state.sorties.append(Sortie(aircraft.game.time))


def _launch_onto_the_plot(aircraft: LiveAircraft) -> None:
    """Put an aircraft over its base at a quarter of its speed (4.3.5). With no orders, it stays over it."""
    state, piece = aircraft.state, aircraft.piece
    piece.place, top = aircraft.place_of(aircraft.id), aircraft.max_speed or 0
    piece.has_entered |= piece.place is not None
    state.speed_kts, piece.speed_kts = top // 4, top if piece.speed_kts is None else piece.speed_kts
    if piece.course_deg is None and not (piece.to_place or piece.to_track or piece.to_unit):
        piece.to_unit = state.base


def touch_down(aircraft: LiveAircraft, base: str) -> None:
    """Put an aircraft on a base. It needs every preparation again, but arming only if it has used a store."""
    state = aircraft.state
    state.status, state.base = "aboard", base
    state.landing_on = state.course_deg = state.speed_kts = None
    if plot := aircraft.game.plot:
        piece = aircraft.piece
        plot.pieces[aircraft.id] = Piece(
            radar_on=piece.radar_on, defense=piece.defense, launches=piece.launches
        )
    is_armed = state.load is not None and state.rounds == aircraft.full_rounds
    state.prepared = {ARM: aircraft.game.turn} if is_armed else {}
    if state.sorties and not state.sorties[-1].landed:
        state.sorties[-1].landed = aircraft.game.time
