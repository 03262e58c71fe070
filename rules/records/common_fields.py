"""The fields that every record has, whatever its collection. Each tuple is in a document's order."""

NAMING = ("key", "name", "aliases")
"""They name the record."""

FIGURE_MARKS = ("citations", "estimated")
"""They say, figure by figure, which source gives it and whether it is an estimate."""

PROVENANCE = ("sources", *FIGURE_MARKS)
"""They say where the record's figures come from."""

NOT_FIGURES = frozenset({*NAMING, "remarks", *PROVENANCE})
"""All of them. Every other field of a record is a figure."""
