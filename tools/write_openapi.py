"""Bring `docs/openapi.json` up to date, and report any change that breaks a program written against it.

uv run python -m tools.write_openapi
"""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import django

COMMITTED = Path(__file__).resolve().parent.parent / "docs" / "openapi.json"

_WORDING = {"description", "summary", "example", "examples", "info", "tags"}
_CEILINGS = {"maximum", "maxLength", "maxItems"}


def find_breaks(old: Any, new: Any, where: str = "") -> Iterator[str]:
    """Yield a line for everything that `new` loses, retypes or narrows. Adding breaks nothing."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        yield from _find_member_breaks(old, new, where)
    elif where.endswith("/parameters"):
        named = [{parameter["name"]: parameter for parameter in side} for side in (old, new)]
        yield from _find_member_breaks(named[0], named[1], where)
        yield from (
            f"{where}/{name} is new and required"
            for name, parameter in named[1].items()
            if name not in named[0] and parameter.get("required")
        )
    elif where.endswith("/anyOf") and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from find_breaks(*pair, f"{where}/{index}")
    elif where.endswith(("/enum", "/required", "/security")) and isinstance(old, list):
        yield from (f"{where} lost {item}" for item in old if item not in new)
    elif not _is_same_or_wider(where.rpartition("/")[2], old, new):
        yield f"{where} was {old}, and is {new}"


def _find_member_breaks(old: Mapping[str, object], new: Mapping[str, object], where: str) -> Iterator[str]:
    """Yield a line for each member that is gone or broken in `new`, and if an input requires more."""
    # Among these, a member's name is the API's own and no keyword, even if it is `description`.
    names = where.endswith(("/properties", "/parameters"))
    for name in old:
        if name in _WORDING and not names:
            continue
        if name in new:
            yield from find_breaks(old[name], new[name], f"{where}/{name}")
        elif names or name not in {*_CEILINGS, "minimum"}:
            yield f"{where}/{name} is gone"
    is_input = "/parameters/" in where or "Input" in where or "/Batch" in where
    if is_input and not names and new.get("required") and new["required"] != old.get("required"):
        yield f"{where} requires more than it did"


def _is_same_or_wider(keyword: str, old: Any, new: Any) -> bool:
    """Return True if a schema keyword's value is unchanged, or is a limit that was loosened."""
    return bool(old == new or (keyword in _CEILINGS and new > old) or (keyword == "minimum" and new < old))


def format_json(value: object, depth: int = 0) -> str:
    """Return JSON with each parameter and schema member on a line of its own, so that diffs are readable."""
    if depth == 5 or not isinstance(value, dict | list) or not value:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, list):
        return "[\n" + ",\n".join(format_json(item, depth + 1) for item in value) + "]"
    members = (f"{json.dumps(name)}:{format_json(member, depth + 1)}" for name, member in value.items())
    return "{\n" + ",\n".join(members) + "}"


def main() -> None:
    """Rewrite the committed OpenAPI document, and print any changes that would break programs."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from api.schema.views import openapi_document

    new = json.loads(json.dumps(openapi_document()))
    if changes := list(find_breaks(json.loads(COMMITTED.read_bytes()), new)):
        print("These changes break programs. Give each an upgrade step in CHANGELOG.md:", *changes, sep="\n")
    COMMITTED.write_text(format_json(new) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
