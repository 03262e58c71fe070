"""An export as JSON: the shape of the API's dump, with the origin of each document."""

from collections.abc import Iterator

import orjson

from annexes.exporting.extract import Extract
from annexes.models import FORMAT
from annexes.schema.collections import COLLECTIONS


def json_chunks(extract: Extract) -> Iterator[bytes]:
    """Yield the export as JSON, a document to a line. Indented, it would be two or three times the size."""
    head = {
        "format": FORMAT,
        "epoch": extract.epoch,
        "change": extract.change,
        "release": extract.selection.reader.release,
    }
    yield orjson.dumps(head, option=orjson.OPT_INDENT_2).removesuffix(b"\n}") + b',\n  "collections": {'
    for number, name in enumerate(COLLECTIONS):
        yield f'{"," if number else ""}\n    "{name}": ['.encode()
        references = extract.references(name)
        for index, reference in enumerate(references):
            yield (b",\n      " if index else b"\n      ") + extract.everything.body(reference)
        yield b"\n    ]" if references else b"]"
    tail = {"origins": {str(reference): extract.origins[reference] for reference in extract.chosen}}
    yield b"\n  }," + orjson.dumps(tail, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)[1:]
