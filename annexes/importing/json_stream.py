"""Parses JSON from a stream, within the import's limits, and drops the records' derived values."""

import sys
from collections.abc import Iterator
from typing import IO, Any

import ijson

from annexes.importing import limits
from annexes.importing.results import Unusable
from rules.errors import quoted

NOT_ENTERED = ("derived", "included")
_DEEPEST = 30
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def parse_json(file: IO[bytes]) -> object:
    """Return the file's JSON as plain data, without derived values. Raise `Unusable` if it is invalid."""
    lines = _LineCounter(file)
    try:
        events = ijson.basic_parse(lines, use_float=True)
        value = _Builder(events).next_value(())
        next(events, None)
    except (ijson.JSONError, UnicodeError) as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        reason = reason.partition("\n")[0].rpartition("error: ")[2].rstrip(".")
        raise Unusable(f"It is not valid JSON: {reason}.", line=lines.number) from None
    return value


class _LineCounter:
    """A file wrapper that hands the parser one line at a time, so that the line of an error is known."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.number, self.ended = file, 0, True

    def read(self, size: int) -> bytes:
        """Return the next line, or `size` bytes of it, and keep count of the lines."""
        if line := self.file.readline(size):
            self.number, self.ended = self.number + self.ended, line.endswith(b"\n")
        return line


class _Builder:
    """Builds lists and dicts from ijson's events."""

    def __init__(self, events: Iterator[tuple[str, Any]]) -> None:
        self.events, self.containers = events, 0

    def next_value(self, path: tuple[str, ...]) -> object:
        event, value = next(self.events)
        return self.build_value(event, value, path)

    def build_value(self, event: str, value: object, path: tuple[str, ...]) -> object:
        """Return the value that starts with this event. `path` has the keys to it, and "" for each list."""
        if event not in _STEPS:
            return value
        self.containers += 1
        limits.check(self.containers, limits.JSON_CONTAINERS, "objects and lists")
        if len(path) > _DEEPEST:
            raise Unusable("Its lists are nested too deep to be data.")
        return self._build_object(path) if event == "start_map" else self._build_list((*path, ""))

    def _build_list(self, path: tuple[str, ...]) -> list[object]:
        items: list[object] = []
        for event, value in self.events:
            if event == "end_array":
                break
            items.append(self.build_value(event, value, path))
            limits.check(len(items), limits.ROWS, "records in one collection")
        return items

    def _build_object(self, path: tuple[str, ...]) -> dict[str, object]:
        """Read one JSON object, without a record's derived values. Raise `Unusable` on a repeated key."""
        members: dict[str, object] = {}
        is_record = path in {(), ("",), ("results", "")} or (path[0], len(path)) == ("collections", 3)
        for event, name in self.events:
            if event == "end_map":
                break
            if name in members:
                owner = f" ({quoted(members['name'])})" if "name" in members else ""
                raise Unusable(f"One object{owner} gives {quoted(name)} twice. Keep one.")
            if is_record and name in NOT_ENTERED:
                self._skip_value()
            else:
                members[sys.intern(name)] = self.next_value((*path, name))
        return members

    def _skip_value(self) -> None:
        depth = 0
        for event, _ in self.events:
            depth += _STEPS.get(event, 0)
            if not depth:
                return
