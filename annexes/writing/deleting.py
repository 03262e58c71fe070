"""Deleting records in a write, and refusing to delete those that are in use."""

from collections import defaultdict
from collections.abc import Collection

import rules
from annexes.problems import InUse, NotFound, Refused, Remark
from annexes.schema.collections import collection_of
from annexes.store import rows
from annexes.writing.catalog import Catalog
from annexes.writing.concealing import UNSEEN_FORCE
from rules.messages import Message, join_messages
from rules.references import Reference


def retire(references: Collection[str], catalog: Catalog) -> None:
    """Mark the records as deleted, so no draft finds them. Raise if one is missing or the rules need it."""
    catalog.load(references)
    for reference in map(Reference, references):
        if catalog.before(reference) is None or reference in catalog.off_limits:
            raise NotFound(Message("There is no {} to delete.", reference))
        catalog.edits[reference] = None
        catalog.index(reference.collection).retire(reference.key)
    if needed := sorted(rules.required_records() & set(references)):
        text = "{} cannot be deleted or merged: the rules look it up."
        raise Refused([Remark(Message(text, Reference(target))) for target in needed])


def check_unused(references: Collection[str], catalog: Catalog) -> None:
    """Raise `InUse` if anything would still refer to these records once the whole write is done."""
    suspects = rows.users(references)
    catalog.load(suspects)
    users = defaultdict(set)
    for user in suspects:
        record = catalog.get(user)
        buoys = rows.standard_buoys() if record and record.get("sonobuoys") else []
        for target in [*collection_of(user).references(record), *buoys] if record else []:
            if target in references:
                users[target].add(user)
    if users:
        text = "{} cannot be deleted: it is used by {}."
        errors = [Remark(Message(text, used, _list_users(users[used], catalog))) for used in sorted(users)]
        raise InUse(errors, sorted(set().union(*users.values()) - catalog.hidden))


def _list_users(users: set[Reference], catalog: Catalog) -> str:
    """Return the users that the author may see as a list in words, and say so if there are others."""
    visible = sorted(users - catalog.hidden)
    named = [join_messages(visible, limit=30)] if visible else []
    return join_messages([*named, UNSEEN_FORCE] if users & catalog.hidden else named, " and by ")
