from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from annexes.schema.collections import COLLECTIONS, Collection
from rules.names import KEY_LENGTH
from web.accounts import managing, own
from web.accounts import views as accounts
from web.browsing import comparing, history, lists, records, releases, search
from web.calculating import calculators, matchup
from web.editing import (
    adding,
    creating,
    designer,
    from_book,
    gaps,
    priorities,
    refitting,
    removing,
    settling,
    sharing,
)
from web.editing import views as editing
from web.importing import views as importing
from web.playing import hosting, plot, sheets
from web.printing import files
from web.printing import views as printing
from web.suggesting import amending, sending
from web.suggesting import views as suggesting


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
    path("", records.record_detail, name="record"),
    path("working/", records.working_page, name="working"),
    path("history/", history.record_history, name="history"),
    path("sheet.pdf", printing.print_sheet, name="sheet"),
    path("edit/", editing.edit_record, name="edit"),
    path("suggest/", sending.suggest_correction, name="suggest"),
    path("copy/", creating.copy_record, name="copy"),
    path("refit/", refitting.add_refit, name="refit"),
    path("merge/", removing.merge_record, name="merge"),
    path("move/", removing.move_record, name="move"),
    path("delete/", removing.delete_record, name="delete"),
]

_seat = [
    path("", plot.seat_page, name="seat"),
    path("plot/", plot.seat_plot, name="seat-plot"),
    path("replay/", plot.seat_replay, name="seat-replay"),
    path("report.pdf", sheets.seat_report, name="seat-report"),
    path("sheets/", sheets.seat_sheets, name="seat-sheets"),
    path("sheet/", sheets.seat_sheet, name="seat-sheet"),
    path("log/", sheets.seat_log, name="seat-log"),
    path("forms.pdf", sheets.seat_forms, name="seat-forms"),
    path("links/", hosting.seat_links, name="seat-links"),
    path("delete/", hosting.delete_game, name="seat-delete"),
]

_suggestion = [
    path("", suggesting.suggestion_page, name="suggestion"),
    path("accept/", suggesting.accept_suggestion, name="accept"),
    path("amend/", amending.amend_suggestion, name="amend"),
    path("decline/", suggesting.decline_suggestion, name="decline"),
    path("withdraw/", suggesting.withdraw_suggestion, name="withdraw"),
]

_accounts = [
    path("", managing.account_list, name="accounts"),
    path("<int:number>/role/", managing.change_role, name="role"),
    path("<int:number>/password/", managing.offer_password, name="password-link"),
    path("invitations/<int:number>/withdraw/", managing.withdraw_invitation, name="uninvite"),
]

urlpatterns = [
    path("", search.home, name="home"),
    path("search/", search.search_results, name="search"),
    path("names/", search.complete_names, name="names"),
    path("names/loads/", search.complete_loads, name="loads"),
    path("<collection:collection>/", lists.record_list, name="list"),
    path("<collection:collection>/<key:key>/", include(_record)),
    path("ships/<key:key>/settle/", settling.settle_ship, name="settle"),
    path("forces/<key:key>/book/", from_book.copy_from_book, name="from-book"),
    path("forces/<key:key>/share/", sharing.share_force, name="share"),
    path("forces/<key:key>/play/", hosting.start_game, name="play"),
    path("games/", hosting.game_list, name="games"),
    path("play/<slug:token>/", include(_seat)),
    path("join/<slug:code>/", hosting.join_game, name="join"),
    path("new/<collection:collection>/", creating.create_record, name="new"),
    path("compare/", comparing.compare_records, name="compare"),
    path("matchup/", matchup.matchup_page, name="matchup"),
    path("calculators/", calculators.calculator_list, name="calculators"),
    path("calculators/<slug:name>/", calculators.calculator_page, name="calculator"),
    path("add/", adding.add_ship, name="add"),
    path("designer/", designer.designer_page, name="designer"),
    path("print/", printing.print_page, name="print"),
    path("print/pack/", printing.pack_page, name="pack"),
    path("print/download/", printing.download, name="download"),
    path("workbook.xlsx", files.download_workbook, name="workbook"),
    path("catalog.sqlite", files.download_sqlite, name="sqlite"),
    path("forces/<key:key>/simplot.json", files.download_scenario, name="simplot"),
    path("changes/", history.change_list, name="changes"),
    path("changes/<int:number>/", history.change_detail, name="change"),
    path("changes/<int:number>/revert/", history.revert_change, name="revert"),
    path("releases/", releases.release_list, name="releases"),
    path("releases/new/", releases.cut_release, name="cut"),
    path("errata/", releases.errata_page, name="errata"),
    path("errata.pdf", releases.errata_pdf, name="errata-pdf"),
    path("import/", importing.upload_page, name="import"),
    path("import/<slug:token>/", importing.review_import, name="review"),
    path("gaps/", gaps.gap_list, name="gaps"),
    path("gaps/priorities/", priorities.priority_list, name="priorities"),
    path("suggestions/", suggesting.suggestion_list, name="suggestions"),
    path("suggestions/<int:number>/", include(_suggestion)),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", accounts.Logout.as_view(), name="logout"),
    path("setup/<slug:token>/", accounts.create_first_account, name="setup"),
    path("invitation/<slug:code>/", accounts.accept_invitation, name="invitation"),
    path("password/", own.change_password, name="password"),
    path("account/", own.account_page, name="account"),
    path("account/tokens/<int:number>/revoke/", own.revoke_token, name="revoke"),
    path("accounts/", include(_accounts)),
]
