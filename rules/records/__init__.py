"""The shapes of records and documents, for the type checker.

`tools.write_records` writes this package's modules from the models. Code that knows its collection takes one
of those shapes, and code that serves every collection takes a `Record`.
"""

from typing import Any

Record = dict[str, Any]
"""A record or document of any collection, or one of its parts."""
