"""The shapes of records and documents, for the type checker.

`tools.write_records` writes the shapes from the models. Code that knows its collection takes one of them, and
code that serves every collection takes a `Record`. `common_fields`, which is not generated, lists the fields
that every record has.
"""

from typing import Any

Record = dict[str, Any]
"""A record or document of any collection, or one of its parts."""
