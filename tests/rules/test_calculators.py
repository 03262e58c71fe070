"""What holds for every Harpoon calculator, and what each refuses."""

import json
from typing import get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from tests.rules.records import result
from tests.rules.shapes import assert_fits

HARPOON = [calculator for calculator in rules.CALCULATORS.values() if calculator.system == "harpoon-3"]
assert HARPOON
WORDS = st.sampled_from(
    ["harpoon-3", "submarine", "COGAG", "nm", "km", "kts", "1:700", "F(1)2 Gun", "arm", "{0}"]
)


def values_of(argument):
    if argument.kind in ("whole", "number"):
        low, high = int(argument.minimum), int(argument.maximum)
        strategy = st.sampled_from([low, high]) | st.integers(low, min(high, 600))
        strategy = (
            strategy | st.floats(low, min(high, 600)).map(lambda x: round(x, 2))
            if argument.kind == "number"
            else strategy
        )
    else:
        strategy = {"flag": st.booleans(), "text": WORDS}.get(argument.kind)
        strategy = st.sampled_from(argument.choices) if strategy is None else strategy
    return st.lists(strategy, max_size=4) if argument.many else strategy


@pytest.mark.parametrize(
    "calculator",
    [calculator for calculator in HARPOON if calculator.name not in ("matchup", "salvo")],
    ids=lambda calculator: calculator.name,
)
@settings(max_examples=15)
@given(data=st.data())
def test_any_allowed_arguments_give_the_declared_result_or_a_rule_error(calculator, data):
    required, optional = (
        {
            argument.name: values_of(argument)
            for argument in calculator.arguments
            if argument.required is wanted
        }
        for wanted in (True, False)
    )
    try:
        answer = rules.calculate(
            calculator.name, data.draw(st.fixed_dictionaries(required, optional=optional))
        )
    except rules.RuleError:
        return
    assert_fits(answer.result, calculator.result_type)
    assert json.loads(json.dumps(answer.as_dict())) == answer.as_dict()
    assert answer.working
    assert all(
        0 <= value <= 100
        for name, value in answer.result.items()
        if name.endswith("_pct") and isinstance(value, int)
    )


@pytest.mark.parametrize("calculator", HARPOON, ids=lambda calculator: calculator.name)
def test_every_argument_and_result_has_help(calculator):
    assert calculator.summary.endswith(".")
    assert all(argument.help.endswith(".") for argument in calculator.arguments)
    assert all(
        hint.__metadata__[0] for hint in get_type_hints(calculator.result_type, include_extras=True).values()
    )


TONS = {"displacement_tons": 1000}
REFUSALS = [
    (
        "damage-points",
        {},
        "displacement_tons",
        "needs displacement_tons: a number from 1 to 1,000,000 long tons",
    ),
    ("damage-points", {"displacment_tons": 5}, "displacment_tons", "Did you mean displacement_tons"),
    ("damage-points", {"displacement_tons": "1e999999"}, "displacement_tons", "must be a number"),
    ("damage-points", {"displacement_tons": float("nan")}, "displacement_tons", "must be a number"),
    ("damage-points", {"displacement_tons": 0}, "displacement_tons", "from 1 to"),
    ("damage-points", TONS | {"modifiers": "submarin"}, "modifiers", "Did you mean submarine"),
    ("damage-points", TONS | {"modifiers": "submarine,merchant"}, "modifiers", "total -100%"),
    (
        "damage-points",
        TONS | {"modifiers": "submarine", "scheme": "admiralty-2012"},
        "modifiers",
        "no modifier",
    ),
    ("damage-points", TONS | {"scheme": "harpoon-4"}, "scheme", "admiralty-2012, harpoon-3"),
    ("breakdown", {"damage_points": 1.5, "speed_kts": 3}, "damage_points", "a whole number"),
    ("maneuver", {"damage_points": 50, "running_silent": True}, "running_silent", "needs submerged"),
    ("maneuver", {"damage_points": 50, "submerged": "maybe"}, "submerged", "true or false"),
    ("horizon", {"medium": "sonar", "observer": "low", "target": "low"}, "medium", "radar, visual, esm"),
    ("radar-ranges", {"large_nm": 10, "small_nm": 11}, "small_nm", "cannot be above 10"),
    ("detection", {"large_nm": 10, "observer": "low", "target": "low"}, "target_size", "needs target_size"),
    ("automatic-detection", {"ranges_nm": "10,20"}, "ranges_nm", "at least three"),
    ("visual-sighting", {"observer": "low", "target": "small-ship"}, "target_speed_kts", "by its wake"),
    ("armor", {"armor": "light", "weapon": "shell", "damage": 5}, "caliber_mm", "needs its caliber"),
    ("rocket-pod", {"damage": 30, "roll": 2}, "roll", "rolled again"),
    ("surface-gunnery", {"hit_pct": 30, "range_nm": 2}, "max_range_nm", "needs max_range_nm"),
    ("convert", {"value": 1, "from_unit": "kts", "to_unit": "kg"}, "to_unit", "a unit of speed"),
    ("convert", {"value": 1, "from_unit": "furlong", "to_unit": "m"}, "from_unit", "must be one of"),
    ("table-distance", {"distance": 1, "scale": "1:0"}, "scale", "a ratio such as"),
]


@pytest.mark.parametrize(("name", "arguments", "at_fault", "message"), REFUSALS)
def test_a_refusal_names_the_argument_and_says_why(name, arguments, at_fault, message):
    with pytest.raises(rules.RuleError, match=message) as caught:
        rules.calculate(name, arguments)
    assert caught.value.argument == at_fault


def test_an_unknown_calculator_gets_a_suggestion():
    with pytest.raises(rules.UnknownCalculator, match="Did you mean horizon"):
        rules.calculate("horizn", {})


def test_the_working_shows_each_step_with_its_basis():
    answer = rules.calculate(
        "damage-points", {"displacement_tons": 5830, "modifiers": "Aluminium superstructure"}
    )
    assert [step.value for step in answer.working] == [192.6, -25, 144.45, 144]
    assert answer.working[0].text == "Harpoon 3: 5830 tons / 50 + 76"
    assert {(step.rule, step.basis) for step in answer.working} == {("Annex Q", "reconstructed")}


def test_modifiers_add_up_and_a_repeated_one_counts_once():
    # 3,000 tons is 109 points, and -50% with +15% leaves 70.85.
    modifiers = ["submarine", "titanium-hull", "Submarine"]
    assert result("damage-points", displacement_tons=3000, modifiers=modifiers)["damage_points"] == 71


@pytest.mark.parametrize(
    ("value", "source", "target", "expected"),
    [
        (1, "nm", "km", 1.852),
        (1, "nm", "yards", 2000),
        (9, "kyds", "nm", 4.5),
        (100, "km/h", "kts", 53.99568),
        (1345, "t", "tons", 1323.757780),
        (500, "lbs", "kg", 226.796185),
        (5, "in", "mm", 127),
    ],
)
def test_units(value, source, target, expected):
    assert result("convert", value=value, from_unit=source, to_unit=target)["value"] == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("scale", "inches"),
    [("standard", 20), ("1/1200 models", 40), ("1:72,000", 10), ("1/18000", 40), ("9000", 80)],
)
def test_scales(scale, inches):
    assert result("table-distance", distance=10, scale=scale)["inches"] == inches
    assert result("game-distance", length=inches * 2.54, unit="centimeters", scale=scale)["range_nm"] == 10


def test_the_environment_follows_its_odds_and_repeats_for_a_seed():
    rolled = [result("environment", seed=seed) for seed in range(1000)]
    assert rolled[7] == result("environment", seed=7)
    assert 220 < sum(weather["sea_state"] == 3 for weather in rolled) < 320
    assert 300 < sum(weather["visibility_pct"] == 100 for weather in rolled) < 400
    assert {weather["sea_state"] for weather in rolled} == set(range(9))
    assert {weather["start_time"][:2] for weather in rolled} == {f"{hour:02}" for hour in range(24)}


def test_fixing_one_roll_leaves_the_others():
    free, fixed = result("environment", seed=5), result("environment", seed=5, visibility_pct=50)
    assert fixed == free | {"visibility_pct": 50, "night_visibility_pct": 17}
