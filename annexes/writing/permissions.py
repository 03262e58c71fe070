"""What a write may change when its author is no editor: their own unpublished forces, and nothing else."""

from annexes.problems import Forbidden, Remark
from annexes.viewers import Viewer
from annexes.writing.catalog import Catalog
from annexes.writing.ownership import is_owner
from rules.messages import Message
from rules.records import Record
from rules.references import Reference


def may_change(viewer: Viewer, reference: Reference, record: Record) -> bool:
    """Return True if the viewer may edit or delete this stored record, given that they see it."""
    is_secret_force = reference.collection == "forces" and not record["published"]
    return viewer.is_editor or (is_secret_force and is_owner(viewer, reference))


def require_may_change(viewer: Viewer, reference: Reference, record: Record) -> None:
    """Raise `Forbidden`, with what to do instead, unless the viewer may change this stored record."""
    if may_change(viewer, reference, record):
        return
    if reference.collection != "forces":
        text = "Only an editor can change {}. You can suggest a correction."
    elif record["published"]:
        text = "{} is published, so only an editor can change it. A force of your own needs another name."
    else:
        text = "{} is only shared with you, so you cannot change it. A force of your own needs another name."
    raise Forbidden([Remark(Message(text, reference))])


def check_edits(catalog: Catalog) -> None:
    """Raise `Forbidden` if the write holds an edit that its author may not make."""
    if catalog.author.is_editor:
        return
    for name, record in catalog.edits.items():
        reference = Reference(name)
        if before := catalog.before(reference):
            require_may_change(catalog.author, reference, before)
        elif reference.collection not in ("forces", "sources"):
            raise Forbidden([Remark("Only an editor can add to the catalog. You can suggest a new record.")])
        if record and record.get("published"):
            text = "Only an editor can publish a force. Share it with one, who can then publish it."
            raise Forbidden([Remark(text, path=("published",))])
