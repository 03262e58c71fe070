"""Atomic file writes: a failure leaves the old file, or none, and never half of one."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from annexes.problems import AnnexError


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` on success. An `OSError` becomes an `AnnexError`."""
    if path.is_dir():
        raise AnnexError(f"Cannot write {path}: it is a folder. Name a file.")
    temporary = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise AnnexError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def replace_all(contents: Mapping[Path, Iterable[bytes]]) -> None:
    """Write all of the files or none. Windows refuses to move a file that a spreadsheet has open."""
    backups: dict[Path, Path] = {}
    written = []
    try:
        for path in [path for path in contents if path.is_file()] if len(contents) > 1 else []:
            backups[path] = path.rename(path.with_name(f".{path.name}.{secrets.token_hex(3)}.old"))
        for path, content in contents.items():
            with atomic_write(path) as file:
                file.writelines(content)
            written.append(path)
    except BaseException as error:
        for target in written:
            target.unlink()
        for target, backup in backups.items():
            backup.replace(target)
        if isinstance(error, OSError):
            advice = "If it is open in a spreadsheet, close it. No file was changed."
            raise AnnexError(f"Cannot replace {path}: {error.strerror or error}. {advice}") from error
        raise
    for backup in backups.values():
        backup.unlink()
