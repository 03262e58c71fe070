import copy
import json

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

import rules
from api.schema import examples
from api.schema.views import openapi_document
from tools import write_openapi
from tools.write_openapi import COMMITTED, find_breaks


@pytest.fixture(scope="module")
def document():
    return json.loads(json.dumps(openapi_document()))


def test_a_breaking_change_is_reported_and_written(document, tmp_path, monkeypatch, capsys):
    path = tmp_path / "openapi.json"
    path.write_text(json.dumps(document | {"paths": document["paths"] | {"/api/v1/boats/": {}}}))
    monkeypatch.setattr(write_openapi, "COMMITTED", path)
    write_openapi.main()
    assert "/paths//api/v1/boats/ is gone" in capsys.readouterr().out
    assert json.loads(path.read_bytes()) == document


def test_the_committed_document_is_up_to_date(document):
    up_to_date = json.loads(COMMITTED.read_bytes()) == document
    assert up_to_date, "Run: uv run python -m tools.write_openapi"


def test_it_is_made_without_warnings(tmp_path):
    call_command(
        "spectacular", "--fail-on-warn", "--format=openapi-json", f"--file={tmp_path / 'schema.json'}"
    )
    assert json.loads((tmp_path / "schema.json").read_bytes())["openapi"] == "3.1.0"


def test_every_starter_document_fits_its_schema(starter, client, document):
    dump = json.loads(client.get("/api/v1/dump.json").getvalue())
    validator = Draft202012Validator(
        {"$ref": "#/components/schemas/Dump", "components": document["components"]}
    )
    assert [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(dump)][:10] == []


@pytest.mark.parametrize("collection", examples.RECORDS)
def test_the_examples_can_be_posted(editor, collection):
    assert editor.post(f"{collection}/", examples.RECORDS[collection]).status_code == 201


def test_the_example_batch_and_keys_work(editor):
    assert editor.post("batch/", examples.BATCH).status_code == 200
    assert all(editor.read(f"{name}/{key}/") for name, key in examples.KEYS.items())


def test_each_calculator_answers_its_examples_as_its_schema_says(api, document):
    for name in rules.CALCULATORS:
        operation = document["paths"][f"/api/v1/calc/{name}/"]["get"]
        given = {
            parameter["name"]: parameter["example"]
            for parameter in operation["parameters"]
            if "example" in parameter
        }
        given |= {name: ",".join(map(str, value)) for name, value in given.items() if isinstance(value, list)}
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        validator = Draft202012Validator(schema | {"components": document["components"]})
        answer = api.get(f"calc/{name}/", given).json()
        # Some tables come blank, for the book's owner to fill in.
        if not answer.get("detail", "").startswith("Fill in"):
            assert "result" in answer, answer
            validator.validate(answer)


@pytest.mark.parametrize(
    ("schema", "member", "unit"),
    [
        ("ShipDerived", "damage_points", "points"),
        ("ForceDerived", "wave_height_ft", "ft"),
        ("Ship", "speed_kts", "kts"),
    ],
)
def test_a_figure_states_its_unit(document, schema, member, unit):
    assert document["components"]["schemas"][schema]["properties"][member]["x-unit"] == unit


OLD = {
    "paths": {
        "/ships/": {"get": {"summary": "List", "parameters": [{"name": "limit", "schema": {"maximum": 10}}]}}
    },
    "Ship": {
        "properties": {"description": {"type": "string"}, "size": {"enum": ["small"]}},
        "required": ["size"],
    },
    "ShipInput": {"properties": {"name": {"type": "string"}}},
}


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        (lambda new: new["paths"].clear(), True),
        (lambda new: new["paths"]["/ships/"]["get"].update(summary="Lists"), False),
        (lambda new: new["paths"]["/ships/"]["get"]["parameters"].clear(), True),
        (lambda new: new["paths"]["/ships/"]["get"]["parameters"].insert(0, {"name": "q"}), False),
        (
            lambda new: new["paths"]["/ships/"]["get"]["parameters"].append({"name": "q", "required": True}),
            True,
        ),
        (lambda new: new["paths"]["/ships/"]["get"]["parameters"][0]["schema"].update(maximum=5), True),
        (lambda new: new["paths"]["/ships/"]["get"]["parameters"][0]["schema"].update(maximum=50), False),
        (lambda new: new["Ship"]["properties"].pop("description"), True),
        (lambda new: new["Ship"]["properties"]["description"].update(type="integer"), True),
        (lambda new: new["Ship"]["properties"].update(crew={}), False),
        (lambda new: new["Ship"]["properties"]["size"].update(enum=["large"]), True),
        (lambda new: new["Ship"].update(required=[]), True),
        (lambda new: new["ShipInput"].update(required=["name"]), True),
    ],
)
def test_what_counts_as_a_break(change, broken):
    new = copy.deepcopy(OLD)
    change(new)
    assert bool(list(find_breaks(OLD, new))) == broken
