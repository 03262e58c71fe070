"""The games' arithmetic and the weapon-line notation. Only the names in `__all__` are public."""

from rules.arguments import Argument, Platform
from rules.calculator import Answer, Calculator
from rules.errors import RuleError, UnknownCalculator, WeaponLineError
from rules.harpoon.weapon_line import Counted, WeaponLine, write_weapon_line
from rules.harpoon.weapon_line_parser import parse_weapon_line
from rules.registry import (
    CALCULATORS,
    DERIVED_TYPES,
    calculate,
    derive,
    explain,
    required_records,
    table_faults,
)
from rules.tables import Tables, default_tables
from rules.working import Step
from rules.worksheet import Derivation

# Raise it in any release that changes what is derived, so that stored documents are compiled again.
VERSION: int = 3

__all__ = [
    "CALCULATORS",
    "DERIVED_TYPES",
    "VERSION",
    "Answer",
    "Argument",
    "Calculator",
    "Counted",
    "Derivation",
    "Platform",
    "RuleError",
    "Step",
    "Tables",
    "UnknownCalculator",
    "WeaponLine",
    "WeaponLineError",
    "calculate",
    "default_tables",
    "derive",
    "explain",
    "parse_weapon_line",
    "required_records",
    "table_faults",
    "write_weapon_line",
]
