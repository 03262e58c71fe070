"""A class with two fits and a small force of teams, for the tests of forces on the site."""

from tests.web.visiting import document, write

ORIGINAL, REFIT = "ships/us-spruance", "ships/refit"
FORCE = "forces/convoy"


def add_refit():
    """Give Spruance a fit of 1986. Fife has it from 1987, and Kinkaid not before 1992."""
    hulls = ["Fife (DD-991) 1980-1986", "Kinkaid (DD-965) 1976-1991"]
    write("ships", key="us-spruance", hulls=[*map(_hull, hulls)])
    refit = {**document(ORIGINAL), "key": "refit", "name": "Spruance VLS", "fit_year": 1986}
    refit |= {"variant_of": "us-spruance", "hulls": [_hull("Fife (DD-991) 1987-2003")]}
    write("ships", **{name: value for name, value in refit.items() if name != "derived"})


def _hull(text):
    name, number, years = text.split()
    first, last = map(int, years.split("-"))
    return {"name": name, "number": number.strip("()"), "from_year": first, "to_year": last}


def enter_convoy(**more):
    sides = [
        {"name": "Traders", "team": "neutral"},
        {"name": "Escort", "team": "Blue", "player": "Ann", "orders": "Hold the line."},
        {"name": "Boats", "team": "Red", "orders": "Close and fire."},
        {"name": "Air", "team": "Blue"},
    ]
    units = [
        "Traders: Foxtrot",
        "Escort: SH-2F w/ASW aboard Kinkaid",
        'Escort: Spruance "Kinkaid" w/1 Harpoon without Tomahawk damaged 20 @ 0 E 0 N, course 090',
        "Boats: 3 Osa II @ 20 E 5 N",
        "Air: 2 SH-2F aboard Manama",
    ]
    airfields = [{"side": "Air", "name": "Manama", "east_nm": -60, "north_nm": -2.5}]
    write(
        "forces",
        **{"name": "Convoy", "year": 1984, "sides": sides, "airfields": airfields, "units": units} | more,
    )


def cells(page, *changes):
    """Return the columns to send, with each (column, row index, text) changed."""
    columns = {}
    for column, row, text in changes:
        columns.setdefault(column, page.typed(column))[row] = text
    return columns


def members(reference, name, *wanted):
    return [tuple(item[member] for member in wanted) for item in document(reference)[name]]


def invalid_cells(page):
    return [box["aria-label"] for box in page.soup.select("[aria-invalid=true][aria-label]")]
