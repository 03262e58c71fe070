"""The Detection Phase: each team's rolls, and what it then knows of each contact (2.3.3.4, 5)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.harpoon.detection import Medium
from rules.harpoon.game.dice import D100
from rules.harpoon.game.plot import listening
from rules.harpoon.game.plot.bodies import Body
from rules.harpoon.game.plot.describing import describe_sighting, name_contact
from rules.harpoon.game.plot.phase import Phase
from rules.harpoon.game.plot.sensing import Chance, Observer, Search, buoy_observer, situation_now
from rules.harpoon.game.plot.state import LOST_AFTER_TURNS, Contact, Picture, Sighting, Stance
from rules.harpoon.wording import sensor_name
from rules.teams import Team

_HELD_ONCE_MADE: tuple[Medium, ...] = ("radar", "esm")
_FLICKER_TURNS = 60
"""A bare bearing that comes back sooner than this does not stop the clock."""


@dataclass
class _Findings:
    """What one team's sensors have of one body in this turn."""

    search: Search
    sightings: dict[str, Sighting] = field(default_factory=dict)
    media: set[Medium] = field(default_factory=set)
    is_heard: bool = False
    is_recognized: bool = False

    def add(self, observer: Observer, chance: Chance) -> None:
        """Note a detection, and keep it as the observer's sighting if it tells more than any before."""
        way, kept = chance.way, self.sightings.get(observer.id)
        sighting = Sighting(
            observer.id,
            observer.place,
            sensor_name(way),
            way.medium,
            self.search.fix.bearing_from(observer.place),
            has_range=way.medium in ("radar", "visual", "mad") or way.mode == "active",
            is_active_sonar=way.mode == "active",
            is_private=observer.is_private,
        )
        self.media.add(way.medium)
        self.is_heard |= way.mode == "passive"
        self.is_recognized |= self.search.target.kind != "submarine" and (
            way.medium == "visual" or (way.medium == "infrared" and self.search.target.kind == "ship")
        )
        if kept is None or _worth(sighting) > _worth(kept):
            self.sightings[observer.id] = sighting


def _worth(sighting: Sighting) -> tuple[bool, bool, bool]:
    return sighting.has_range, sighting.is_active_sonar, sighting.medium != "esm"


def detect(phase: Phase) -> dict[Team, list[Contact]]:
    """Roll every team's detection. Return each one's contacts that are new, or first have a position."""
    situation = situation_now(phase.scenario, phase.state)
    searches = [Search(phase.scenario, phase.state, situation, body) for body in phase.bodies.values()]
    return {team: _detect_for(phase, team, searches) for team in phase.scenario.teams}


def _detect_for(phase: Phase, team: Team, searches: Sequence[Search]) -> list[Contact]:
    picture = phase.picture(team)
    observers = [
        Observer(body.id, body.place, body.placed, body) for body, _ in phase.units() if body.team == team
    ]
    observers += (buoy_observer(phase.scenario, buoy) for buoy in picture.buoys)
    rolled = (
        _roll_for(phase, picture, observers, search) for search in searches if search.target.team != team
    )
    found = {findings.search.target.id: findings for findings in rolled if findings.sightings}
    for true_id in [true_id for true_id in picture.contacts if true_id not in found]:
        _miss(phase, team, true_id)
    # Track numbers and the log follow what was seen, and not the order of the enemy's units.
    in_order = sorted(found.values(), key=lambda findings: _as_seen(picture, findings))
    fresh = [contact for findings in in_order if (contact := _record(phase, team, findings))]
    for contact in picture.contacts.values():
        is_fix_stale = contact.fix and phase.state.turn - contact.fix.turn == LOST_AFTER_TURNS
        if is_fix_stale and not (contact.has_position or contact.is_gone):
            phase.tell(
                team, "targeting", f"Only a bearing is left of {name_contact(phase.scenario, contact)}."
            )
    return fresh


def _as_seen(picture: Picture, findings: _Findings) -> tuple[float, str, int, tuple[int, int], str]:
    target, first = findings.search.target, next(iter(findings.sightings.values()))
    known = picture.contacts.get(target.id)
    has_range = any(sighting.has_range for sighting in findings.sightings.values())
    place = target.place if has_range else first.place
    return known.track if known else float("inf"), first.by, first.bearing_deg, place, target.kind


def _roll_for(phase: Phase, picture: Picture, observers: Sequence[Observer], search: Search) -> _Findings:
    """Roll each sensor that has a body in reach. Radar and ESM keep what they hold with no roll (5.2.3)."""
    findings, target = _Findings(search), search.target
    held = set(contact.held_by if (contact := picture.contacts.get(target.id)) else ())
    for observer in observers:
        for chance in search.chances(observer):
            if (
                chance.pct is None
                or chance.way.medium in held
                or _is_detected(phase, observer, chance, target)
            ):
                findings.add(observer, chance)
                held |= findings.media.intersection(_HELD_ONCE_MADE)
        if target.missile and "radar" in held & findings.media:
            break  # Nothing more can be learned of a missile.
    return findings


def _is_detected(phase: Phase, observer: Observer, chance: Chance, target: Body) -> bool:
    sensor = " ".join(filter(None, [chance.way.mode, sensor_name(chance.way)]))
    purpose = f"{observer.id} to find {target.id} with {sensor}, on {chance.pct} or less"
    return phase.roll(D100, purpose, sensor, observer.id, target.id) <= (chance.pct or 0)


def _miss(phase: Phase, team: Team, true_id: str) -> None:
    """Age a contact that nothing has detected. A weapon's track is dropped once it is lost."""
    picture = phase.picture(team)
    contact = picture.contacts[true_id]
    if contact.is_gone:
        return
    contact.note_miss()
    if contact.missed == LOST_AFTER_TURNS:
        phase.tell(
            team,
            "targeting",
            f"Contact is lost with {name_contact(phase.scenario, contact)}.",
            is_news=contact.has_position and not contact.is_weapon,
        )
        if contact.is_weapon:
            del picture.contacts[true_id]


def _record(phase: Phase, team: Team, findings: _Findings) -> Contact | None:
    """Bring a contact up to date, and log what is new. Return it if it is new enough to react to."""
    picture, search, target = phase.picture(team), findings.search, findings.search.target
    contact = contact_for(picture, target)
    is_new = not contact.sightings or contact.missed >= LOST_AFTER_TURNS or contact.is_gone
    was_fixed = (
        not is_new and contact.fix is not None and phase.state.turn - contact.fix.turn <= LOST_AFTER_TURNS
    )
    lead = "New contact" if not contact.sightings else "Regained" if is_new else "Fixed"
    had_class, was_recent = contact.reference, contact.sightings and contact.missed < _FLICKER_TURNS
    contact.note_detection(target.kind, [*findings.sightings.values()])
    contact.held_by = [medium for medium in _HELD_ONCE_MADE if medium in findings.media]
    if "esm" in findings.media:
        contact.emitter = search.emitter or "missile's seeker"
    listening.work_on_bearings(phase, contact, target)
    if contact.has_position:
        listening.count_pings(contact, search.fix)
        contact.fix = search.fix
    if target.unit and not had_class:
        is_known = findings.is_recognized or (
            findings.is_heard and listening.listen(phase, team, contact, search)
        )
        if is_known:
            identify(contact, target, team)
    is_fresh = is_new or (contact.has_position and not was_fixed)
    is_news = is_fresh and (contact.has_position or contact.reference != had_class or not was_recent)
    if is_fresh:
        phase.tell(
            team, "targeting", f"{lead}: {describe_sighting(phase.scenario, contact)}", is_news=is_news
        )
    elif contact.reference != had_class:
        phase.tell(
            team, "targeting", f"Identified: {name_contact(phase.scenario, contact)}, {contact.stance}."
        )
    return contact if is_news else None


def contact_for(picture: Picture, target: Body) -> Contact:
    """Return a team's contact for a body, under the next track number if it has none."""
    if target.id not in picture.contacts:
        picture.tracks_used += 1
        stance: Stance | None = "hostile" if target.projectile else None
        picture.contacts[target.id] = Contact(picture.tracks_used, target.kind, stance=stance)
    return picture.contacts[target.id]


def identify(contact: Contact, target: Body, team: Team) -> None:
    contact.reference = str(target.placed.platform.reference)
    contact.stance = "hostile" if team.is_enemy_of(target.team) else "neutral"


def follow_air_contacts(phase: Phase) -> None:
    """Move each aircraft's contact that is held with a position through the Second Air Movement Phase."""
    for picture in phase.plot.pictures.values():
        for true_id, contact in picture.contacts.items():
            body = phase.bodies.get(true_id)
            if body and body.kind in ("plane", "helicopter") and contact.has_position and not contact.missed:
                contact.fix = body.fix(phase.state.turn)
