"""Types of ship, as hull codes and in everyday words."""

import re
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class ShipType:
    code: str
    words: str
    family: str
    """The one word or two that players would search for: a frigate may be FF or FFG."""
    category: str
    pattern: str
    """A regular expression that finds the type in a description."""


_MISSILE = r"(?:guided.missile|missile|air.defen[cs]e|anti.air)"

# The first that fits is taken, so the narrower come first. Aviation ships are those of the note to 7.3.
TYPES = [
    ShipType(
        "AS", "submarine tender", "auxiliary", "auxiliary", r"submarine (?:tender|depot|rescue|support)"
    ),
    ShipType("PC", "patrol craft", "patrol craft", "combatant", r"sub(?:marine)?.?chaser"),
    ShipType("SSBN", "ballistic missile submarine", "submarine", "submarine", r"ballistic.*submarine"),
    ShipType("SSGN", "nuclear cruise missile submarine", "submarine", "submarine", r"nuclear.*missile sub"),
    ShipType("SSG", "cruise missile submarine", "submarine", "submarine", r"missile submarine"),
    ShipType("SSN", "nuclear attack submarine", "submarine", "submarine", r"nuclear.*submarine"),
    ShipType("SS", "submarine", "submarine", "submarine", r"submarines?\b|\bsubs?\b|\bu.?boat"),
    ShipType(
        "CVH",
        "helicopter carrier",
        "aircraft carrier",
        "aviation",
        r"(?:helicopter|v.?stol|light aircraft) carrier|aviation cruiser",
    ),
    ShipType("CVN", "nuclear aircraft carrier", "aircraft carrier", "aviation", r"nuclear.*carrier"),
    ShipType("VLCC", "supertanker", "merchant ship", "merchant", r"super.?tanker|(?:very|ultra).large crude"),
    ShipType(
        "MV", "merchant ship", "merchant ship", "merchant", r"(?:bulk|ore|car|gas|lng|vehicle|crude) carrier"
    ),
    ShipType("CV", "aircraft carrier", "aircraft carrier", "aviation", r"carriers?\b"),
    ShipType("CHG", "helicopter cruiser", "cruiser", "aviation", r"helicopter cruiser"),
    ShipType(
        "LHD",
        "amphibious assault ship",
        "amphibious ship",
        "aviation",
        r"assault ship|landing (?:helicopter|platform helicopter)",
    ),
    ShipType(
        "LPD", "amphibious transport dock", "amphibious ship", "combatant", r"transport dock|platform.? dock"
    ),
    ShipType("LSD", "dock landing ship", "amphibious ship", "combatant", r"dock landing"),
    ShipType("LST", "landing ship", "amphibious ship", "combatant", r"landing (?:ship|craft)|amphibious"),
    ShipType("AD", "tender", "auxiliary", "auxiliary", r"tender|depot ship|repair ship"),
    ShipType("BCGN", "nuclear missile battlecruiser", "cruiser", "combatant", r"nuclear.*battle.?cruiser"),
    ShipType("BC", "battlecruiser", "cruiser", "combatant", r"battle.?cruiser"),
    ShipType("BB", "battleship", "battleship", "combatant", r"battleship|dreadnought"),
    ShipType("CGN", "nuclear guided missile cruiser", "cruiser", "combatant", r"nuclear.*cruiser"),
    ShipType("CG", "guided missile cruiser", "cruiser", "combatant", rf"{_MISSILE} cruiser"),
    ShipType("CL", "light cruiser", "cruiser", "combatant", r"light cruiser"),
    ShipType("CA", "cruiser", "cruiser", "combatant", r"cruiser"),
    ShipType("DE", "destroyer escort", "frigate", "combatant", r"(?:destroyer|ocean) escort"),
    ShipType("DDH", "helicopter destroyer", "destroyer", "combatant", r"helicopter destroyer"),
    ShipType("DDG", "guided missile destroyer", "destroyer", "combatant", rf"{_MISSILE} destroyer"),
    ShipType("DD", "destroyer", "destroyer", "combatant", r"destroyer"),
    ShipType("FFG", "guided missile frigate", "frigate", "combatant", rf"{_MISSILE} frigate"),
    ShipType("FF", "frigate", "frigate", "combatant", r"frigate"),
    ShipType("FSG", "missile corvette", "corvette", "combatant", rf"{_MISSILE} corvette"),
    ShipType("FFL", "corvette", "corvette", "combatant", r"corvette|aviso|sloop|littoral combat"),
    ShipType("PHM", "missile hydrofoil", "missile boat", "combatant", r"hydrofoil"),
    ShipType("PTG", "missile boat", "missile boat", "combatant", r"missile (?:boat|craft)|fast attack"),
    ShipType("PT", "torpedo boat", "patrol craft", "combatant", r"torpedo boat"),
    ShipType(
        "MCM",
        "mine countermeasures ship",
        "mine warfare ship",
        "combatant",
        r"mine.?(?:sweep|hunt|lay|counter)",
    ),
    ShipType("PG", "gunboat", "patrol craft", "combatant", r"gunboat|monitor"),
    ShipType("PB", "patrol boat", "patrol craft", "combatant", r"patrol|cutter"),
    ShipType("AOR", "replenishment ship", "auxiliary", "auxiliary", r"replenishment|combat support"),
    ShipType("AO", "oiler", "auxiliary", "auxiliary", r"oiler|fleet tanker"),
    ShipType("ATF", "tug", "auxiliary", "auxiliary", r"\btug"),
    ShipType(
        "AG",
        "auxiliary",
        "auxiliary",
        "auxiliary",
        r"auxiliary|survey|research|hospital|salvage|supply|stores? ship|ammunition ship|"
        r"support ship|icebreaker|training ship|transport|troopship|dredge|cable|"
        r"intelligence|spy ship|store.?ship",
    ),
    ShipType(
        "MV",
        "merchant ship",
        "merchant ship",
        "merchant",
        r"merchant|tanker|freighter|liner|ferry|trawler|container|cargo|\bro.?ro\b|civilian|fishing|collier|"
        r"yacht|whaler|coaster|passenger|cruise ship|steam(?:er|ship)|dhow|barge|drifter|reefer",
    ),
    ShipType("SITE", "shore battery or platform", "fixed site", "combatant", r"battery|oil (?:platform|rig)"),
]
_BY_CODE = {ship_type.code: ship_type for ship_type in TYPES}
# Any other hull code is read by how it starts.
_CODE_PATTERNS = {
    r"A?G?SS[A-Z]{0,2}N": "SSN",
    r"A?G?SS[A-Z]{0,3}": "SS",
    r"CV[A-Z]{0,3}": "CV",
    r"LHA|LPH": "LHD",
    r"M/V|RO[-/]?RO": "MV",
    r"ULCC": "VLCC",
    r"(?:T-)?AO[A-Z]?": "AO",
    r"(?:T-)?A[A-Z]{1,3}": "AG",
    r"BB[A-Z]{1,2}": "BB",
    r"BC[A-Z]{1,2}|CB": "BC",
    r"C[A-Z]?G[A-Z]?|DLGN?": "CG",
    r"C[AL][A-Z]{1,2}": "CA",
    r"D[DL][A-Z]{0,2}": "DD",
    r"FF[A-Z]{1,2}|DE[A-Z]|PF": "FF",
    r"FS[A-Z]?|PCG|PGG": "FFL",
    r"PT[MFG][A-Z]?|PGM|PCFG|FAC": "PTG",
    r"W?[PO][A-Z]{1,3}|W[HM]EC": "PB",
    r"M[A-Z]{1,3}": "MCM",
    r"L[A-Z]{2,3}": "LST",
}
_MISLEADING_WORDS = re.compile(r"anti.?sub(?:marine)?|anti.?carrier")


@lru_cache(maxsize=4096)
def type_of(text: str) -> ShipType | None:
    """Return the type for a hull code or a description. Words in brackets count only if the rest has none."""
    code = text.strip().upper()
    if ship_type := _BY_CODE.get(code) or next(
        (_BY_CODE[like] for form, like in _CODE_PATTERNS.items() if re.fullmatch(form, code)), None
    ):
        return ship_type
    words = _MISLEADING_WORDS.sub("", text.lower())
    for part in (re.split(r"\(| or |/(?= )|;", words)[0], words):
        if ship_type := next((kind for kind in TYPES if re.search(kind.pattern, part)), None):
            return ship_type
    first = re.match(r"[A-Z]{2,5}(?=[ (/-])", code)
    return type_of(first[0]) if first and (first[0] in _BY_CODE or len(first[0]) < 4) else None


def family_of_word(word: str) -> str | None:
    """Return the family that one everyday word stands for: a minesweeper is a mine warfare ship."""
    return next(
        (kind.family for kind in TYPES if re.fullmatch(rf"(?:{kind.pattern})(?:er|r)?s?", word)), None
    )
