from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from annexes.schema.collections import COLLECTIONS, Collection
from rules.names import KEY_LENGTH
from web.accounts import views as accounts
from web.browsing import comparing, history, lists, records, releases, search
from web.calculating import calculators, matchup
from web.editing import adding, creating, designer, from_book, gaps, removing
from web.editing import views as editing
from web.importing import views as importing
from web.printing import files
from web.printing import views as printing


class CollectionConverter:
    regex = "|".join(COLLECTIONS)

    def to_python(self, value: str) -> Collection:
        return COLLECTIONS[value]

    def to_url(self, value: Collection | str) -> str:
        return value if isinstance(value, str) else value.name


class KeyConverter(StringConverter):
    regex = f"[a-z0-9-]{{1,{KEY_LENGTH}}}"


register_converter(CollectionConverter, "collection")
register_converter(KeyConverter, "key")

app_name = "web"

_record = [
    path("", records.record, name="record"),
    path("history/", history.of_record, name="history"),
    path("sheet.pdf", printing.sheet, name="sheet"),
    path("edit/", editing.edit, name="edit"),
    path("copy/", creating.copy, name="copy"),
    path("merge/", removing.merge, name="merge"),
    path("move/", removing.move, name="move"),
    path("delete/", removing.delete, name="delete"),
]

urlpatterns = [
    path("", search.home, name="home"),
    path("search/", search.results, name="search"),
    path("names/", search.names, name="names"),
    path("names/loads/", search.loads, name="loads"),
    path("<collection:collection>/", lists.browse, name="list"),
    path("<collection:collection>/<key:key>/", include(_record)),
    path("forces/<key:key>/book/", from_book.copy, name="from-book"),
    path("new/<collection:collection>/", creating.create, name="new"),
    path("compare/", comparing.compare, name="compare"),
    path("matchup/", matchup.matchup, name="matchup"),
    path("calculators/", calculators.index, name="calculators"),
    path("calculators/<slug:name>/", calculators.calculate, name="calculator"),
    path("add/", adding.add_ship, name="add"),
    path("designer/", designer.design, name="designer"),
    path("print/", printing.index, name="print"),
    path("print/pack/", printing.pack, name="pack"),
    path("print/download/", printing.download, name="download"),
    path("workbook.xlsx", files.workbook, name="workbook"),
    path("catalog.sqlite", files.sqlite, name="sqlite"),
    path("forces/<key:key>/simplot.json", files.scenario, name="simplot"),
    path("changes/", history.changes, name="changes"),
    path("changes/<int:number>/", history.change, name="change"),
    path("changes/<int:number>/revert/", history.revert, name="revert"),
    path("releases/", releases.index, name="releases"),
    path("releases/new/", releases.cut, name="cut"),
    path("errata/", releases.errata, name="errata"),
    path("errata.pdf", releases.errata_pdf, name="errata-pdf"),
    path("import/", importing.upload, name="import"),
    path("import/<slug:token>/", importing.review, name="review"),
    path("gaps/", gaps.gaps, name="gaps"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", accounts.Logout.as_view(), name="logout"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("password/", accounts.password, name="password"),
]
