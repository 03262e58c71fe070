"""A calculator is a rule function. Its signature declares it for the command, the API and the library."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rules.arguments import YEAR, Argument, FindPlatform, Platform, declare_argument, parse_argument
from rules.errors import RuleError, quoted
from rules.messages import Message, Term
from rules.names import did_you_mean
from rules.tables import Tables
from rules.working import Step, Working


@dataclass(frozen=True)
class Answer:
    result: dict[str, Any]
    working: tuple[Step, ...]
    warnings: tuple[str, ...] = ()
    """About the ships and aircraft that were not in service in the year."""

    def as_dict(self) -> dict[str, Any]:
        """Return `result` and `working`, a list of each step's text, value, rule and basis."""
        steps = [
            {"text": step.text, "value": step.value, "rule": step.rule, "basis": step.basis}
            for step in self.working
        ]
        return {"result": self.result, "working": steps}


@dataclass(frozen=True)
class Calculator:
    name: str
    summary: str
    rule: str
    system: str
    arguments: tuple[Argument, ...]
    result_type: type
    function: Callable[..., Any] = field(repr=False, compare=False)

    @property
    def is_slow(self) -> bool:
        """Return True if it plays many runs, and so takes seconds."""
        return any(argument.name == "runs" for argument in self.arguments)


def declare_calculator(function: Callable[..., Any], *, rule: str, system: str) -> Calculator:
    """Describe a rule function, which takes a `Working` and then its arguments, as a calculator."""
    signature = inspect.signature(function)
    arguments = tuple(map(declare_argument, list(signature.parameters.values())[1:]))
    takes_names = any(argument.kind == "platform" for argument in arguments)
    return Calculator(
        name=function.__name__.replace("_", "-"),
        summary=(inspect.getdoc(function) or "").partition("\n")[0],
        rule=rule,
        system=system,
        arguments=(*arguments, YEAR) if takes_names else arguments,
        result_type=signature.return_annotation,
        function=function,
    )


def run_calculator(
    calculator: Calculator, inputs: Mapping[str, object], tables: Tables, find_platform: FindPlatform | None
) -> Answer:
    """Parse the arguments and call the rule. An argument that is None or blank counts as left out."""
    names = [argument.name for argument in calculator.arguments]
    for name in inputs:
        if name not in names:
            raise RuleError(
                f"{calculator.name} has no argument {quoted(name)}.{did_you_mean(str(name), names)}"
                f" It takes {', '.join(names)}.",
                str(name)[:100],
            )
    given = {name: value for name, value in inputs.items() if not _is_blank(value)}
    has_year = YEAR.name in given and YEAR in calculator.arguments
    year = parse_argument(YEAR, given.pop(YEAR.name), None) if has_year else None
    if year and find_platform:
        find_platform = partial(find_platform, year=year)
    values = {}
    for argument in calculator.arguments:
        if argument.name in given:
            value = parse_argument(argument, given[argument.name], find_platform)
            values[argument.name] = (
                replace(value, year=year) if year and isinstance(value, Platform) else value
            )
        elif argument.required:
            who = Term(calculator.name, "It")
            raise RuleError(
                Message("{} needs {}: {}.", who, Term(argument.name), argument.allowed), argument.name
            )
    work = Working(tables)
    result = calculator.function(work, **values)
    warnings = {
        value.warning: None for value in values.values() if isinstance(value, Platform) and value.warning
    }
    return Answer(dict(result), tuple(note.as_step() for note in work.notes), tuple(warnings))


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
