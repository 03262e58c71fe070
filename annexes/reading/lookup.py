"""Finding the record that a user means by a name, a key, or `collection/key`."""

from collections.abc import Iterable, Sequence

from annexes.models import Document, Revision
from annexes.problems import Ambiguous, NotFound
from annexes.reading.search import classes_with_hull
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS
from annexes.writing.index import names_of
from rules.errors import quoted
from rules.names import KEY, did_you_mean, fold
from rules.references import Reference

_BY_KEY = -1
"""A key outranks every name."""
_LATER_NAME = 9


def find(
    view: View, text: str, among: Sequence[str], *, retired: bool = False, by_hull: bool = False
) -> Reference:
    """The reference that `text` stands for. With `retired`, a deleted record will do where no other does."""
    name, typed = text.strip(), Reference(text.strip())
    if typed.key and typed.collection in among:
        name, among = typed.key, [typed.collection]
    found = _today(view, name, among, retired, by_hull) if view.at is None else _in_release(view, name, among)
    if not found:
        raise NotFound(_why_not(view, name, among))
    if len(found) > 1:
        raise Ambiguous(f"{quoted(text)} fits several records. Name one of them: {', '.join(sorted(found))}.")
    return found[0]


def _today(view: View, name: str, among: Sequence[str], retired: bool, by_hull: bool) -> list[Reference]:
    found = _by_key(view, name, among, retired=False) or _by_name(view, name, among, retired=False)
    found = found or (_deleted(view, name, among) if retired else _merged(view, name, among))
    found = found or _of_nation(view, name, among)
    return found or (classes_with_hull(view, name) if "ships" in among and by_hull else [])


def _in_release(view: View, name: str, among: Sequence[str]) -> list[Reference]:
    """Look a name up in a release, where what was deleted or merged since still counts."""
    names = view.names(among).filter(folded=fold(name)).order_by("-rank")
    ranks = {Reference.of(one.collection, one.key): (one.rank, one.retired) for one in names}
    # The table of names is today's, so a record that has changed since is asked what it was called then.
    later = Revision.objects.filter(change__gt=view.at, collection__in=among).exclude(action="recompiled")
    then = view.fetch({Reference.of(*row) for row in later.values_list("collection", "key")})
    ranks |= {one: (_LATER_NAME, False) for one in ranks if one in then}
    for reference, document in then.items():
        if fitting := [known.rank for known in names_of(document) if known.folded == fold(name)]:
            ranks[Reference(reference)] = min(fitting), False
    ranks |= {Reference.of(collection, name): (_BY_KEY, False) for collection in among if KEY.fullmatch(name)}
    return _best((ranks[reference], reference) for reference in view.bodies(ranks))


def _by_key(view: View, key: str, among: Sequence[str], *, retired: bool) -> list[Reference]:
    rows = Document.objects.filter(collection__in=among if KEY.fullmatch(key) else [], key=key)
    collections = rows.filter(body__isnull=retired).values_list("collection", flat=True)
    return view.visible(Reference.of(name, key) for name in collections)


def _by_name(view: View, name: str, among: Sequence[str], *, retired: bool) -> list[Reference]:
    names = view.names(among).filter(folded=fold(name), retired=retired)
    return _best(((one.rank, retired), Reference.of(one.collection, one.key)) for one in names)


def _of_nation(view: View, text: str, among: Sequence[str]) -> list[Reference]:
    """`Super Etendard (France)`, as the site tells namesakes apart."""
    name, _, nation = text.removesuffix(")").rpartition(" (")
    nations = view.names(["nations"]).filter(folded=fold(nation)).values("key")
    names = view.names(among).filter(folded=fold(name), nation__in=nations, retired=False) if name else ()
    return _best(((one.rank, False), Reference.of(one.collection, one.key)) for one in names)


def _best(ranked: Iterable[tuple[tuple[int, bool], Reference]]) -> list[Reference]:
    """The best-ranked records: a name before an alias, and then a live record before a retired one."""
    pairs = sorted(set(ranked))
    return [reference for rank, reference in pairs if rank == pairs[0][0]]


def _deleted(view: View, name: str, among: Sequence[str]) -> list[Reference]:
    return _by_key(view, name, among, retired=True) or _by_name(view, name, among, retired=True)


def _merged(view: View, key: str, among: Sequence[str]) -> list[Reference]:
    """Where a merged key leads. What it was merged into may have been merged in turn."""
    found = []
    for old in _by_key(view, key, among, retired=True):
        rows = Document.objects.filter(collection=old.collection, key=key)
        if into := rows.values_list("merged_into", flat=True).get():
            same = [old.collection]
            found += _by_key(view, into, same, retired=False) or _merged(view, into, same)
    return found


def _why_not(view: View, name: str, among: Sequence[str]) -> str:
    if view.at is not None and (later := _today(view, name, among, retired=True, by_hull=False)):
        return f"{min(later)} is not in that release."
    if deleted := _deleted(view, name, among):
        return f"{quoted(name)} was deleted. `annex history {min(deleted)}` shows when."
    what = "record" if len(among) > 3 else " or ".join(COLLECTIONS[one].singular for one in among)
    names = view.names(among).filter(retired=False).values_list("text", flat=True)
    return f"No {what} is called {quoted(name)}.{did_you_mean(name, names)}"
