"""The links from a record's page to the calculators that can take its figures."""

from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlencode

from django.urls import reverse

import rules
from rules import words
from rules.harpoon import SYSTEM
from rules.harpoon.units.catalog import UnitCatalog
from rules.prefills.named_records import NamedRecords
from rules.prefills.slots import SLOTS, prefills
from rules.references import Reference


def calculator_links(reference: Reference, catalog: UnitCatalog) -> Iterator[tuple[str, str]]:
    """Yield the title and URL of each of Harpoon's calculators for which the record fills in a figure."""
    for name, slots in SLOTS.items():
        slot = next((slot for slot in slots if reference.collection in slot.among), None)
        if not slot or rules.CALCULATORS[name].system != SYSTEM.key:
            continue
        with suppress(rules.RuleError):
            figures = prefills(name, NamedRecords(catalog, {slot.name: reference}, {}))
            if any(prefill.value not in (None, False, "none") for prefill in figures.values()):
                query = urlencode({slot.name: reference})
                yield words.label_and_unit(name)[0], f"{reverse('web:calculator', args=[name])}?{query}"
