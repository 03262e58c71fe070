"""Classes with several fits, and namesakes, to add to the `fleet`."""

from annexes.drafts import Draft
from annexes.writing import apply

KIDD, ABL, VLS = "ships/us-kidd", "ships/us-kidd-abl", "ships/us-kidd-vls"
TYPE_42, TYPE_22, PERRY = "ships/gb-type-42", "ships/gb-type-22", "ships/us-perry"
SEAHAWK = "aircraft/us-seahawk"


def hull(name, number, first=None, last=None):
    return {"name": name, "number": number, "from_year": first, "to_year": last}


def ship(reference, name, first, last, *hulls, **values):
    key = reference.removeprefix("ships/")
    years = {"in_service_year": first, "out_of_service_year": last}
    figures = {"nation": key[:2], "type": "DD", "standard_tons": 4000, "speed_kts": 30, "hulls": list(hulls)}
    return Draft("ships", {"key": key, "name": name} | years | figures | values)


def add_refits():
    """Add Kidd with refits of 1984 and 1986, two Sheffields, and a helicopter with a late load."""
    kidd = {"variant_of": "us-kidd"}
    loads = ["ASW: 2 Mk46", "Strike: 1 Penguin Mk2"]
    apply(
        [
            ship(KIDD, "Kidd", 1975, 2005, hull("Fife", "DD-991", 1980, 1989), hull("Hayler", "DD-997")),
            ship(ABL, "Kidd (ABL)", 1975, 2005, hull("Merrill", "DD-976", 1984), fit_year=1984, **kidd),
            ship(
                VLS,
                "Kidd (VLS)",
                1975,
                2005,
                hull("Fife", "DD-991", 1990, 2003),
                hull("Hayler", "DD-997"),
                fit_year=1986,
                standard_tons=7000,
                **kidd,
            ),
            ship(TYPE_42, "Type 42", 1975, 2012, hull("Sheffield", "D80", 1975, 1982), aliases=["Sheffield"]),
            ship(TYPE_22, "Type 22", 1984, 2002, hull("Sheffield", "F96", 1988), hull("Euryalus", "F15")),
            ship(PERRY, "Perry", 1977, 2003, hull("Stark", "FFG-31"), hull("Newcastle", "FFG-6")),
            Draft("air-ordnance", {"name": "Penguin Mk2", "in_service_year": 1994} | _PENGUIN),
            Draft("aircraft", {"name": "Seahawk", "nation": "us", "kind": "helicopter", "loadouts": loads}),
        ]
    )


_PENGUIN = {"kind": "missile", "max_range_nm": 18, "speed_kts": 500, "hit_pct": 70, "warhead_kg": 120}
