"""A game played through the API, and the ships that the worked cases need beside the fleet's."""

from accounts.tokens import issue_token
from tests.annexes.maintaining import add
from tests.api.conftest import Client
from tests.club.people import user_named

US, LIBYA = "United States", "Libya"
HARPOON, SPARROW, STYX = "missiles/harpoon", "missiles/rim-7m", "missiles/ss-n-2b"


def client_for(token):
    client = Client(enforce_csrf_checks=True)
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    return client


def account():
    return client_for(issue_token(user_named("ann")))


class Table:
    """Each method acts from the referee's seat, unless it is given `by`, a side's name."""

    def __init__(self, force="gulf-of-sidra", seed=1, **options):
        response = account().post("games/", {"force": force, "seed": seed, **options})
        assert response.status_code == 201, response.content
        self.started = response.json()
        self.key, self.address = self.started["key"], f"games/{self.started['key']}/"
        self.tokens = {seat["side"]: seat["token"] for seat in self.started["seats"]}
        self.seats = {side: client_for(token) for side, token in self.tokens.items()}

    def send(self, action, unit=None, *, by=None, **members):
        body = {"action": action, **members} | ({"unit": unit} if unit else {})
        return self.seats[by].post(f"{self.address}actions/", body)

    def act(self, action, unit=None, **members):
        """Apply an action, and return the sentences that it added to the referee's log, as one text."""
        known = self.view()["log_length"]
        response = self.send(action, unit, **members)
        assert response.status_code == 200, response.content
        entries = self.seats[None].read(f"{self.address}log/", offset=known)["results"]
        return " ".join(line for entry in entries for line in entry["lines"])

    def refusal(self, action, unit=None, *, status=400, **members):
        """Return why an action is refused, after checking that it changed nothing."""
        before, response = self.view(), self.send(action, unit, **members)
        assert (response.status_code, self.view()) == (status, before), response.content
        return response.json()["detail"]

    def critical(self, unit, *rolls):
        """Give a ship one critical hit from 1 point, and type these dice, starting with its type's D10."""
        return self.act("hit", unit, points=1, rolls=[6, *rolls])

    def set(self, unit=None, figures=None, **more):
        return self.act("set", unit, figures=(figures or {}) | more, reason="Agreed")

    def advance(self, count=1, **members):
        return self.act("advance", count=count, **members)

    def view(self, by=None):
        return self.seats[by].read(self.address)

    def unit(self, unit_id):
        return next(unit for unit in self.view()["units"] if unit["id"] == unit_id)

    def lost(self, unit_id):
        """Return the ids of a ship's mounts, directors and sensors that do not work."""
        ship = self.unit(unit_id)["ship"]
        return [
            system["id"]
            for kind in ("mounts", "directors", "sensors")
            for system in ship[kind]
            if system["loss"]
        ]

    def chances(self, unit, against, **more):
        results = self.seats[None].read(f"{self.address}chances/", unit=unit, against=against, **more)[
            "results"
        ]
        return {chance["name"]: chance for chance in results}


def table_of(*units, **fields):
    """Start a game of a force with these units, such as "Red: Foxtrot"."""
    return Table(add("forces", "Exercise", units=list(units), start_time="1200", **fields))


def add_ship(name, points, **fields):
    fields = {"nation": "us", "category": "combatant", "speed_kts": 32, "esm": False} | fields
    return add("ships", name, printed_damage_points=points, **fields)


def add_carrier():
    """Enter the carrier of the example in 7.3.3, and a jet for her. Her points are made up."""
    loadouts = [{"name": "Strike", "weapons": [{"count": 2, "weapon": "Mk46"}]}]
    add("aircraft", "Jet", nation="us", kind="jet", low_speed_kts=500, ata=2, cannon=True, loadouts=loadouts)
    armor = [{"area": area, "rating": "light"} for area in ("Flight Deck", "Hangar", "Engineering")]
    add_ship("Enterprise", 2500, category="aviation", flight_deck="angled", catapults=2, critical_armor=armor)
