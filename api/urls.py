from django.urls import URLPattern, URLResolver, include, path, re_path

import rules
from annexes.schema.collections import COLLECTIONS, Collection
from api import batches, calculators, games, printing, records, scenarios, search, suggestions, syncing
from api.schema.views import Browser, Schema
from api.unknown import unknown_route

app_name = "api"

_FORMS: dict[str, list[tuple[str, type[printing.PdfRoute], dict[str, int]]]] = {
    "ships": [("form1", printing.PdfRoute, {})],
    "aircraft": [("form2", printing.PdfRoute, {})],
    "forces": [
        ("form3", printing.ForceForm, {"form": 3}),
        ("form4", printing.ForceForm, {"form": 4}),
        ("pack", printing.Pack, {}),
    ],
}


def _collection_routes(collection: Collection) -> URLResolver:
    name = collection.name
    detail = records.PlatformDetail if collection.is_platform else records.Detail
    routes: list[URLPattern] = [
        path("<str:key>/", detail.as_view(collection=collection), name=f"{name}-detail"),
        path("", records.List.as_view(collection=collection), name=f"{name}-list"),
        path("<str:key>/users/", records.Users.as_view(collection=collection), name=f"{name}-users"),
    ]
    for form, view, options in _FORMS.get(name, []):
        route = view.as_view(collection=collection, file_name=f"{form}.pdf", **options)
        routes.append(path(f"<str:key>/{form}.pdf", route, name=f"{name}-{form}"))
    if name == "forces":
        route = scenarios.SimPlot.as_view(collection=collection)
        routes.append(path("<str:key>/simplot.json", route, name="forces-simplot"))
    return path(f"{name}/", include(routes))


_calculators = [
    path("", calculators.Calculators.as_view(), name="calculators"),
    *(
        path(f"{name}/", calculators.Calculation.as_view(name=name), name=f"calc-{name}")
        for name in sorted(rules.CALCULATORS)
    ),
]

_game = [
    path("", games.GameDetail.as_view(), name="game"),
    path("actions/", games.Actions.as_view(), name="game-actions"),
    path("log/", games.Log.as_view(), name="game-log"),
    path("chances/", games.Chances.as_view(), name="game-chances"),
    path("shots/", games.Shots.as_view(), name="game-shots"),
    path("replay/", games.Replay.as_view(), name="game-replay"),
    path("report.pdf", games.Report.as_view(), name="game-report"),
    path("join/", games.Join.as_view(), name="game-join"),
    path("weapons/", games.Weapons.as_view(), name="game-weapons"),
    path("seats/", games.Seats.as_view(), name="game-seats"),
    path("pack.pdf", games.Pack.as_view(), name="game-pack"),
]

_suggestions = [
    path("", suggestions.Suggestions.as_view(), name="suggestions"),
    path("<int:id>/", suggestions.SuggestionDetail.as_view(), name="suggestion"),
    path("<int:id>/accept/", suggestions.Accept.as_view(), name="suggestion-accept"),
    path("<int:id>/decline/", suggestions.Decline.as_view(), name="suggestion-decline"),
]

urlpatterns = [
    *map(_collection_routes, COLLECTIONS.values()),
    path("", syncing.Index.as_view(), name="index"),
    path("dump.json", syncing.Dump.as_view(), name="dump"),
    path("changes/", syncing.Changes.as_view(), name="changes"),
    path("releases/", syncing.Releases.as_view(), name="releases"),
    path("search/", search.Search.as_view(), name="search"),
    path("batch/", batches.Batch.as_view(), name="batch"),
    path("import/", batches.Import.as_view(), name="import"),
    path("suggestions/", include(_suggestions)),
    path("games/", games.Games.as_view(), name="games"),
    path("games/<str:key>/", include(_game)),
    path("calc/", include(_calculators)),
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", Browser.as_view(), name="docs"),
    re_path(r"^(?P<rest>[\s\S]*)", unknown_route),
]
