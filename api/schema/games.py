"""The schemas of a game's bodies: views from their types, and actions from their models."""

from typing import Any

from pydantic.json_schema import models_json_schema

from api import games
from api.schema.builders import Schema, page_schema, ref
from api.schema.rule_types import type_schema
from games.reading import GameView, HittingWeapon, Replay
from rules.harpoon.game.actions import ACTIONS
from rules.harpoon.game.events import LogEntry
from rules.harpoon.game.plot.shapes import ShotOption
from rules.harpoon.game.view_shapes import WeaponChance

_PREFIX, _SUFFIX = "Game", "Input"
_EXAMPLES: dict[str, Any] = {
    "GameNewGameInput": {"force": "gulf-of-sidra", "seed": 1},
    "GameHitInput": {"action": "hit", "unit": "A1", "points": 32, "rolls": [4, 7, 2]},
}


def game_schemas() -> dict[str, Schema]:
    """Return, by name, the schemas of what the games' routes take and give."""
    models = [games.NewGame, games.SeatChoice, games.Invitation, *ACTIONS.values()]
    template = f"#/components/schemas/{_PREFIX}{{model}}{_SUFFIX}"
    _, generated = models_json_schema([(model, "validation") for model in models], ref_template=template)
    inputs = {
        f"{_PREFIX}{name}{_SUFFIX}": _without_titles(schema) for name, schema in generated["$defs"].items()
    }
    actions = {name: ref(f"{_PREFIX}{model.__name__}{_SUFFIX}") for name, model in ACTIONS.items()}
    mapping = {name: schema["$ref"] for name, schema in actions.items()}
    return {
        **{
            name: schema | {"examples": [_EXAMPLES[name]]} if name in _EXAMPLES else schema
            for name, schema in inputs.items()
        },
        "GameActionInput": {
            "oneOf": list(actions.values()),
            "discriminator": {"propertyName": "action", "mapping": mapping},
        },
        "GameView": type_schema(GameView),
        "StartedGame": type_schema(games.StartedGame),
        "StartedGames": page_schema(ref("StartedGame")),
        "GameLog": page_schema(type_schema(LogEntry)),
        "GameChances": page_schema(type_schema(WeaponChance)),
        "GameShots": page_schema(type_schema(ShotOption)),
        "GameReplay": type_schema(Replay),
        "GameSeat": type_schema(games.GameSeat),
        "GameWeapons": page_schema(type_schema(HittingWeapon)),
    }


def _without_titles(schema: Schema) -> Schema:
    """Return a model's schema without the titles that pydantic makes from its names."""
    members = {
        name: {word: value for word, value in member.items() if word != "title"}
        for name, member in schema["properties"].items()
    }
    return {word: value for word, value in schema.items() if word != "title"} | {"properties": members}
