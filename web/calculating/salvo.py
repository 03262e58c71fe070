"""The odds of a salvo, on the matchup page."""

from collections.abc import Sequence

from django.http import QueryDict

import rules
from rules.arguments import NAMED_AMONG, YEAR
from rules.harpoon.matchup.shape import MatchupSide
from rules.references import Reference
from web.calculating.arguments import ArgumentsForm

_USUAL_ROUNDS = 8
_BOXES = ("rounds", "escorts")


def salvo_context(
    query: QueryDict, pairs: Sequence[tuple[MatchupSide, MatchupSide]]
) -> dict[str, object] | None:
    """Return the salvo's form, with any answer that the query asks for. None if neither has a missile."""
    choices = {
        f"{row['reference']} {target['reference']}": f"{row['name']} at {target['name']}"
        for side, target in pairs
        for row in side["weapons"]
        if target["position"] == "surface"
        and row["range_nm"]
        and Reference(row["reference"] or "").collection in NAMED_AMONG["weapon"]
    }
    if not choices:
        return None
    chosen, data = query.get("salvo", ""), None
    if chosen in choices:
        data = QueryDict(mutable=True)
        data["weapon"], data["target"] = chosen.split()
        data.update({name: query.get(name, "") for name in (*_BOXES, YEAR.name)})
    form = ArgumentsForm(rules.CALCULATORS["salvo"], data)
    form.initial, form.auto_id = {"rounds": _USUAL_ROUNDS}, "salvo_%s"
    answer = form.calculate()
    return {
        "choices": choices,
        "chosen": chosen,
        "kept": [
            (name, text) for name, text in query.dict().items() if text and name not in ("salvo", *_BOXES)
        ],
        "form": form,
        "result": answer and answer.result,
    }
