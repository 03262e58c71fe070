"""The page limits of printouts, and the shares that printing takes. This module alone decides both."""

from annexes import shares
from annexes.problems import AnnexError

MOST_FOR_VISITORS = 300
MOST_FOR_EDITORS = 10_000
"""The commands have this limit too. It leaves room for the book of a catalog of 50,000 ships."""

MOST_IN_SHORT_JOB = 50


class TooManyPages(AnnexError):
    pass


def admit_printout(pages: int, *, editor: bool, advice: str) -> None:
    """Check a printout's page count against the limit and take shares. Raises `TooManyPages` or `Busy`."""
    limit = MOST_FOR_EDITORS if editor else MOST_FOR_VISITORS
    if pages > limit:
        higher = "" if editor else f" An editor who has logged in may print up to {MOST_FOR_EDITORS:,} pages."
        raise TooManyPages(f"This printout would pass the limit of {limit:,} pages. {advice}{higher}")
    take_shares(pages, editor=editor)


def take_shares(pages: int, *, editor: bool) -> None:
    """Take the printing share, and for a visitor's long job the long-job share too. Raises `Busy`.

    The server cannot tell that a client has gone, so visitors' long jobs get only some of the printing share.
    """
    shares.take("printing")
    if pages > MOST_IN_SHORT_JOB and not editor:
        shares.take(shares.LONG_PRINTING)
