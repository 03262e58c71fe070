"""Random orders from what a side's view offers, what must hold of any plot, and games to give them in."""

from games.models import Game
from tests.annexes.maintaining import add
from tests.games.table import Table, account, client_for


def force_of(*units, name="Exercise", **fields):
    """Enter a force that starts at noon, with units such as "Red: Osa II @ 0 E 20 N"."""
    return add("forces", name, units=list(units), start_time="1200", **fields)


def add_listener(name="Lurker", *, hears_pct=100, is_armed=False):
    """Enter a submarine that hears a ship at 150 nm. If she is armed, she can fire on the bearing alone."""
    add("sonars", f"{name} Ear", kind="hull", passive_range_nm=150, passive_detect_pct=hears_pct)
    mounts = ["(4)1 Tubes w/4 Tomahawk"] if is_armed else []
    figures = {"printed_damage_points": 50, "speed_kts": 10, "submerged_speed_kts": 20}
    add("ships", name, nation="su", category="submarine", sensors=[f"{name} Ear"], mounts=mounts, **figures)


class Unrefereed(Table):
    """A game with no referee, in which every invitation has been taken up. Each method needs `by`."""

    def __init__(self, force, seed=1, **options):
        response = account().post("games/", {"force": force, "referee": False, **options})
        assert response.status_code == 201, response.content
        self.started = response.json()
        self.key, self.address = self.started["key"], f"games/{self.started['key']}/"
        Game.objects.filter(key=self.key).update(seed=str(seed))
        self.tokens = {seat["side"]: seat["token"] or self._join(seat) for seat in self.started["seats"]}
        self.seats = {side: client_for(token) for side, token in self.tokens.items()}

    def _join(self, seat):
        return account().post(f"{self.address}join/", {"invitation": seat["invitation"]}).json()["token"]


def accepted(table, action, unit=None, **members):
    """Send an action that must be taken, and return its sender's new view."""
    response = table.send(action, unit, **members)
    assert response.status_code == 200, response.content
    return response.json()


def clock_of(table, side):
    view = table.view(side)
    return view["time"], view["plot"]["phase"]


def tag_of(table, side):
    return table.seats[side].get(table.address)["ETag"]


def random_orders(random, view, shots_at, count):
    """Yield so many orders for a side's units, and then some to fire. `shots_at` takes a track number."""
    units = [unit for unit in view["units"] if unit["side"] == view["side"] and not unit["sunk"]]
    for unit in random.choices(units, k=count) if units else ():
        yield {"unit": unit["id"], **random.choice([*_orders_for(random, view, unit, units)])}
    held = [contact for contact in view["contacts"] if not contact["lost"]]
    for contact in random.sample(held, min(2, len(held))):
        shots = [shot for shot in shots_at(contact["track"]) if not shot["ordered"] and shot["most"]]
        shots = [shot for shot in shots if shot["can_fire"]] or [shot for shot in shots if shot["can_wait"]]
        for shot in random.sample(shots, min(2, len(shots))):
            is_standing = not shot["can_fire"] or random.random() < 0.5
            yield {
                "action": "fire",
                "unit": shot["unit"],
                "weapon": shot["weapon"],
                "target": contact["track"],
                "rounds": random.randint(1, min(4, shot["most"] if is_standing else shot["can_fire"])),
                "when_able": is_standing,
            }


def _orders_for(random, view, unit, friends):
    plot, aircraft = unit["plot"], unit["aircraft"]
    if plot["can_enter"]:
        yield {"action": "place", "east_nm": random.randint(-5, 5), "north_nm": random.randint(-5, 5)}
        return
    if aircraft and aircraft["status"] == "aboard":
        if aircraft["launch_time"]:
            yield {"action": "hold"}
        elif aircraft["ready_time"]:
            yield {"action": "launch", "flight": random.random() < 0.5}
        else:
            yield {"action": "ready", "load": aircraft["load"] or random.choice(aircraft["loads"] or [None])}
        return
    for members in _steering(random, view, unit, friends):
        group = [friend["id"] for friend in random.sample(friends, min(3, len(friends)))]
        yield {"action": "order", **members, "group": group if random.random() < 0.2 else []}
    yield {"action": "note", "text": "{0} <b>"}
    if plot["fire"]:
        yield {"action": "cease", "weapon": random.choice(plot["fire"])["weapon"]}
    if unit["ship"] and view["contacts"]:
        yield {"action": "solve", "target": random.choice(view["contacts"])["track"]}
    if aircraft:
        yield from ({"action": "land", "base": base} for base in aircraft["bases"][:1])
        for buoy in (store for store, left in unit["rounds"].items() if left and store.startswith("sonars/")):
            yield from [{"action": "fire", "weapon": buoy, "rounds": min(3, unit["rounds"][buoy])}] * 2
    else:
        yield from _keeping_the_sheet(random, unit["ship"])


def _steering(random, view, unit, friends):
    speed = random.choice([0, 0.5, 1, 1]) * (unit["max_speed_kts"] or 10)
    yield {"course_deg": random.randrange(361), "speed_kts": speed}
    yield {"depth" if unit["ship"] else "altitude": random.choice(unit["levels"])}
    yield {"to_east_nm": random.randint(-10, 10), "to_north_nm": random.randint(-10, 10)}
    yield {"radar": random.random() < 0.8, "active_sonar": random.random() < 0.6}
    yield {"defense": random.choice(["off", "missiles", "air"])}
    yield from ({"toward": friend["id"]} for friend in friends[:1] if friend is not unit)
    for contact in random.choices(view["contacts"], k=4) if view["contacts"] else ():
        yield {"toward": contact["track"], "speed_kts": unit["max_speed_kts"]}


def _keeping_the_sheet(random, ship):
    for director in [director for director in ship["directors"] if director["has_modes"]][:1]:
        yield {"action": "mode", "director": director["id"], "mode": random.choice(["air", "surface"])}
    yield from ({"action": "flood", "mount": mount["id"]} for mount in ship["mounts"] if mount["can_flood"])


def assert_possible_plot(view):
    """Assert that nothing on a seat's plot could not be so."""
    for unit in view["units"]:
        assert 0 <= (unit["course_deg"] or 0) < 360
        assert (unit["speed_kts"] or 0) >= 0
        assert len(unit["plot"]["solving"]) <= 2
        assert all(order["rounds"] > 0 for order in unit["plot"]["fire"])
        if unit["aircraft"] and unit["aircraft"]["status"] == "aboard":
            assert unit["plot"]["arcs"] == []
    tracks = [contact["track"] for contact in view["contacts"]]
    assert len({*tracks}) == len(tracks)
    for contact in view["contacts"]:
        assert 0 <= contact["bearing_deg"] < 360
        assert (contact["east_nm"] is None) == (contact["range_nm"] is None)
        assert not (contact["lost"] and contact["kind"] in ("missile", "torpedo"))
    launched = [thing["id"] for thing in (*view["plot"]["weapons"], *view["plot"]["buoys"])]
    assert len({*launched}) == len(launched)
