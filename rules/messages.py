"""Messages that keep the records and fields that they name, so that each reader gets their own spelling.

A message is a string, with keys and field names as the commands and the API show them. The site formats it
again from its parts, with names and labels. So join messages with `Message`, since an f-string flattens them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from string import Formatter
from typing import Self

from rules.labels import inline_label
from rules.references import Reference


class Term(str):
    """A word for programs, such as a field's name. `words` replace it for players, if a label will not do."""

    words: str | None

    def __new__(cls, name: str, words: str | None = None) -> Self:
        term = super().__new__(cls, name)
        term.words = words
        return term


class Message(str):
    """In `Message("{} has no {speed_kts}.", ship)`, values fill each `{}`, and a name is a field's `Term`."""

    parts: tuple[str, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        parts: list[object] = []
        remaining = iter(values)
        for text, name, _, _ in Formatter().parse(template):
            parts += [text] if name is None else [text, Term(name) if name else next(remaining)]
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(part if isinstance(part, str) else str(part) for part in parts)
        return message

    def __str__(self) -> Self:
        """Return the message itself, so that `str(error)` keeps its parts."""
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """Tell `copy` and `pickle` to rebuild it from its parts, since its text is no template."""
        return Message, ("{}" * len(self.parts), *self.parts)


def join_messages(items: Sequence[object], separator: str = ", ", limit: int | None = None) -> Message:
    """Join the items, or the first `limit` of them with a count of the rest: "a, b and 3 more"."""
    shown = items[:limit]
    more = f" and {len(items) - len(shown):,} more" if len(items) > len(shown) else ""
    return Message(separator.join(["{}"] * len(shown)) + more, *shown)


def references_in(text: str) -> Iterator[Reference]:
    """Yield the records that a message names. A plain string names none."""
    return (part for part in _player_parts(text) if isinstance(part, Reference))


def for_players(text: str, names: Mapping[str, str], label_of: Callable[[str], str] = inline_label) -> str:
    """Return a message with each record's name from `names`, and each field's label. Plain text is kept."""
    words = []
    for part in _player_parts(text):
        if isinstance(part, Term):
            words.append(label_of(part))
        else:
            words.append(names.get(part, part) if isinstance(part, Reference) else part)
    return "".join(words)


def _player_parts(text: str) -> Iterator[str]:
    """Yield a message's parts at any depth, with a term's own words in its place where it has some."""
    if isinstance(text, Message):
        for part in text.parts:
            yield from _player_parts(part)
    elif isinstance(text, Term) and text.words is not None:
        yield from _player_parts(text.words)
    else:
        yield text
