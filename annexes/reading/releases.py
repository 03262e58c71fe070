"""Finding releases by name."""

from annexes.models import Release
from annexes.problems import NotFound
from rules.errors import quoted
from rules.names import did_you_mean

NOW = "now"


def release_change(name: str | None) -> int | None:
    """Return the number of the change that a release names, or None for now. Raises `NotFound`."""
    if name is None or name == NOW:
        return None
    changes = dict(Release.objects.values_list("name", "change"))
    if name not in changes:
        known = f" There are: {', '.join(sorted(changes)[:20])}." if changes else ""
        hint = did_you_mean(name, changes) or known
        raise NotFound(f"There is no release {quoted(name)}.{hint}")
    return changes[name]
