"""Finding the record that a user means by a name, a hull, a key or `collection/key`, and a year."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from annexes.models import Document, Revision
from annexes.problems import Ambiguous, NotFound
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS
from annexes.store.documents import references_of
from annexes.store.platforms import platform_index
from annexes.writing.name_index import names_of
from rules.collections import PLATFORMS
from rules.errors import quoted
from rules.messages import Message, Term, join_messages
from rules.names import KEY, did_you_mean, fold
from rules.picking import Pick, Picker, Undecided
from rules.platform_index import PlatformIndex
from rules.references import Reference

_KEY_RANK = -1
"""A key outranks every name."""
_LATER_NAME_RANK = 9


def pick(
    view: View,
    text: str,
    among: Sequence[str],
    year: int | None,
    *,
    retired: bool = False,
    by_hull: bool = True,
    for_force: bool = False,
) -> Pick:
    """Return the record that `text` names, or raise `NotFound` or `Ambiguous`. See `Reader.pick`."""
    name, among = _split_reference(text, among)
    find_named = cache(partial(_find_named, view, among=among, retired=retired))
    named = find_named(name)
    if year is None and len(named) == 1:
        return Pick(named[0])
    if not by_hull and named:
        raise Ambiguous(
            Message(
                "{} fits several records. Name one of them: {}.", quoted(text), join_messages(sorted(named))
            )
        )
    picker = Picker(_index_for(view, among), find_named, among if by_hull else (), year)
    try:
        picked = picker.pick_for_force(name) if for_force else picker.pick(name)
    except Undecided as question:
        raise Ambiguous(str(question)) from None
    if picked is None:
        raise NotFound(_not_found_message(view, name, among))
    return picked


def choices(view: View, text: str, among: Sequence[str], year: int | None) -> list[Pick]:
    """Return what `pick` gives, or each record that it would ask about, or [] if nothing has that name."""
    name, among = _split_reference(text, among)
    find_named = cache(partial(_find_named, view, among=among, retired=False))
    return Picker(_index_for(view, among), find_named, among, year).choices(name)


def _split_reference(text: str, among: Sequence[str]) -> tuple[str, Sequence[str]]:
    """Return the name and the collections to look in, which for `collection/key` is that one alone."""
    typed = Reference(text.strip())
    return (typed.key, [typed.collection]) if typed.key and typed.collection in among else (str(typed), among)


def _index_for(view: View, among: Sequence[str]) -> PlatformIndex:
    return platform_index(view.at) if set(among) & set(PLATFORMS) else PlatformIndex()


def _find_named(view: View, name: str, among: Sequence[str], retired: bool) -> list[Reference]:
    """Return the records that tie as the best match for a key, a name or an alias."""

    def find_among(collections: Sequence[str]) -> list[Reference]:
        if view.at is None:
            return _find_now(view, name, collections, retired)
        return _find_in_release(view, name, collections)

    matches = find_among(among)
    if len(among) > 1 and any(match.collection == "nations" and match.key != name for match in matches):
        # Many a ship is named after a country.
        others = find_among([collection for collection in among if collection != "nations"])
        if others or ("ships" in among and platform_index(view.at).with_hull_name(name)):
            return others
    return matches


def _find_now(view: View, name: str, among: Sequence[str], retired: bool) -> list[Reference]:
    """Return today's matches by key, else by name, as a retired record, or with a nation."""
    hits = _find_by_key(view, name, among, retired=False) or _find_by_name(view, name, among, retired=False)
    hits = hits or (_find_deleted(view, name, among) if retired else _find_merge_targets(view, name, among))
    return hits or _find_with_nation(view, name, among)


def _find_in_release(view: View, name: str, among: Sequence[str]) -> list[Reference]:
    """Return the best matches for a name in the view's release, including records since deleted or merged."""
    names = view.names(among).filter(folded=fold(name)).order_by("-rank")
    ranks = {Reference.of(row.collection, row.key): (row.rank, row.retired) for row in names}
    # The table of names is today's, so a record that has changed since is asked what it was called then.
    later = Revision.objects.filter(change__gt=view.at, collection__in=among).exclude(action="recompiled")
    released = view.fetch(references_of(later))
    ranks |= {reference: (_LATER_NAME_RANK, False) for reference in ranks if reference in released}
    for reference, document in released.items():
        if matches := [known.rank for known in names_of(document) if known.folded == fold(name)]:
            ranks[Reference(reference)] = min(matches), False
    if KEY.fullmatch(name):
        ranks |= {Reference.of(collection, name): (_KEY_RANK, False) for collection in among}
    return _best_ranked((ranks[reference], reference) for reference in view.bodies(ranks))


def _find_by_key(view: View, key: str, among: Sequence[str], *, retired: bool) -> list[Reference]:
    """Return the visible records with exactly this key: the retired ones if `retired`, else the live ones."""
    rows = Document.objects.filter(collection__in=among if KEY.fullmatch(key) else [], key=key)
    collections = rows.filter(body__isnull=retired).values_list("collection", flat=True)
    return view.filter_visible(Reference.of(name, key) for name in collections)


def _find_by_name(view: View, name: str, among: Sequence[str], *, retired: bool) -> list[Reference]:
    """Return the best matches by name or alias: among retired records if `retired`, else among live ones."""
    names = view.names(among).filter(folded=fold(name), retired=retired)
    return _best_ranked(((row.rank, retired), Reference.of(row.collection, row.key)) for row in names)


def _find_with_nation(view: View, text: str, among: Sequence[str]) -> list[Reference]:
    """Return the matches for a name followed by its nation, such as `Super Etendard (France)`."""
    name, _, nation = text.removesuffix(")").rpartition(" (")
    nations = view.names(["nations"]).filter(folded=fold(nation)).values("key")
    names = view.names(among).filter(folded=fold(name), nation__in=nations, retired=False) if name else ()
    return _best_ranked(((row.rank, False), Reference.of(row.collection, row.key)) for row in names)


def _best_ranked(ranked: Iterable[tuple[tuple[int, bool], Reference]]) -> list[Reference]:
    """Return the records that tie for the best rank: a name before an alias, then live before retired."""
    pairs = sorted(set(ranked))
    return [reference for rank, reference in pairs if rank == pairs[0][0]]


def _find_deleted(view: View, name: str, among: Sequence[str]) -> list[Reference]:
    """Return the deleted records that `name` matches as a key, or failing that as a name."""
    return _find_by_key(view, name, among, retired=True) or _find_by_name(view, name, among, retired=True)


def _find_merge_targets(view: View, key: str, among: Sequence[str]) -> list[Reference]:
    """Return the live records that a retired key was merged into, following any chain of merges."""
    targets = []
    for old in _find_by_key(view, key, among, retired=True):
        rows = Document.objects.filter(collection=old.collection, key=key)
        if into := rows.values_list("merged_into", flat=True).get():
            same = [old.collection]
            targets += _find_by_key(view, into, same, retired=False) or _find_merge_targets(view, into, same)
    return targets


def _not_found_message(view: View, name: str, among: Sequence[str]) -> str:
    """Return why nothing matched: it is not in the release, was deleted, or is unknown (with a hint)."""
    if view.at is not None and (later := _find_now(view, name, among, retired=True)):
        return Message("{} is not in that release.", min(later))
    if deleted := _find_deleted(view, name, among):
        advice = Term(f" `annex history {min(deleted)}` shows when.", "")
        return Message("{} was deleted.{}", quoted(name), advice)
    noun = "record" if len(among) > 3 else " or ".join(COLLECTIONS[kind].singular for kind in among)
    names = view.names(among).filter(retired=False).values_list("text", flat=True)
    return f"No {noun} is called {quoted(name)}.{did_you_mean(name, names)}"
