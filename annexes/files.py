"""Writing a file so that a failure leaves the old one, or none, and never half of one."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from annexes.problems import AnnexError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a new file beside `path` that takes its place when the block ends well."""
    if path.is_dir():
        raise AnnexError(f"Cannot write {path}: it is a folder. Name a file.")
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise AnnexError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_all(contents: Mapping[Path, Iterable[bytes]]) -> None:
    """Write all of the files or none. Windows refuses to move a file that a spreadsheet has open."""
    aside: dict[Path, Path] = {}
    written = []
    try:
        for path in [path for path in contents if path.is_file()] if len(contents) > 1 else []:
            aside[path] = path.rename(path.with_name(f".{path.name}.{secrets.token_hex(3)}.old"))
        for path, content in contents.items():
            with replacing(path) as file:
                file.writelines(content)
            written.append(path)
    except BaseException as error:
        for one in written:
            one.unlink()
        for one, old in aside.items():
            old.replace(one)
        if isinstance(error, OSError):
            advice = "If it is open in a spreadsheet, close it. No file was changed."
            raise AnnexError(f"Cannot replace {path}: {error.strerror or error}. {advice}") from error
        raise
    for old in aside.values():
        old.unlink()
