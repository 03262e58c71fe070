"""Decodes a file's bytes."""

import re

import chardet

from annexes.importing.results import Reading, Unusable
from annexes.problems import Kind, Place
from rules.errors import quoted

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS = [*_UNICODE, "cp1250", "cp1251", "cp1252", "mac-roman"]
_NOT_READ = "which cannot be imported. Copy its figures into a listing or a spreadsheet."
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\s,;\"]{0,20}")


def decode_text(content: bytes, reading: Reading, place: Place) -> str:
    """Return the text with line feeds, and a notice if not Unicode. Raise `Unusable` if it is not text."""
    detected = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=ENCODINGS)
    encoding, media_type = detected["encoding"], detected["mime_type"] or ""
    if media_type == "application/pdf":
        raise Unusable(f"It is a PDF, {_NOT_READ}")
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        # Only now, since a text that starts with "BM" passes for a bitmap.
        if media_type.startswith("image/"):
            raise Unusable(f"It is a picture, {_NOT_READ}") from None
        line = content.count(b"\n", 0, error.start) + 1
        raise Unusable("This line is not text like the rest. Save the file as UTF-8.", line=line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unusable("It holds a NUL character, so it is not text. Save it as .xlsx or .csv.", line=line)
    if encoding and not encoding.lower().startswith("utf") and (word := _ACCENTED_WORD.search(text)):
        advice = "If that is wrong, save it as UTF-8."
        message = f"It is read as {encoding}, which gives {quoted(word[0])}. {advice}"
        reading.notice(Kind.ENCODING, message, place)
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
