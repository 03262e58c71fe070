"""By how many bytes 30 edits of a rule table grow ANNEX_HOME's database.

Each edit is a house rule for how far a ship of 50 to 139 damage points turns, which recompiles all of those.
"""

import os

import django


def measure_growth() -> int:
    """Edit a rule table 30 times, and return by how many bytes the database grew in all."""
    from django.db import connection

    from annexes.drafts import Draft
    from annexes.writing import apply

    def database_bytes() -> int:
        with connection.cursor() as cursor:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            return int(cursor.fetchone()[0])

    before = database_bytes()
    for degrees in range(46, 76):
        cells = [{"row": "lower-medium", "column": "turn_deg", "value": degrees}]
        assert (
            len(apply([Draft("tables", {"key": "speed-and-course-changes", "cells": cells})]).effects) > 100
        )
    return database_bytes() - before


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    print(measure_growth())
