"""How much one import may hold. Each limit is far above real use."""

from annexes.importing.results import Unusable

MEGABYTE = 1_000_000

FILES = 1_000
UPLOAD_BYTES = 100 * MEGABYTE
"""The limit for one request. Larger files are for `annex import`."""
FILE_BYTES = 250 * MEGABYTE
JSON_BYTES = 2000 * MEGABYTE
"""A .json file on disk is read as a stream, and its derived values are never held."""
UNPACKED_BYTES = 600 * MEGABYTE
ROWS = 200_000
LINES = 5_000_000
COLUMNS = 16_384
CELLS = 10_000_000
CELL_CHARACTERS = 100_000
JSON_CONTAINERS = 10_000_000


def check(amount: int, limit: int, noun: str) -> None:
    """Raise `Unusable` if `amount` is over `limit`. `noun` names the things counted, for the message."""
    if amount > limit:
        raise Unusable(
            f"It has more than the limit of {limit:,} {noun}. Split it, or remove what is not data."
        )
