"""Render documents as PDF. This package needs no database.

`forms`, `scenario` and `annex_book` turn documents into blocks, `layout` measures those into pages of
`drawing`'s shapes, and `surface` draws the shapes with ReportLab.
"""

from pdf.annex_book.assembly import book
from pdf.cards import card
from pdf.errata_list import errata
from pdf.force_pack import pack
from pdf.job import Job, Printed, PrintError
from pdf.printouts import units
from pdf.svg import arc_svg, deck_plan_svg
from pdf.systems import system_sheets
from pdf.unit_sheets import blank, sheets

__all__ = [
    "Job",
    "PrintError",
    "Printed",
    "arc_svg",
    "blank",
    "book",
    "card",
    "deck_plan_svg",
    "errata",
    "pack",
    "sheets",
    "system_sheets",
    "units",
]
