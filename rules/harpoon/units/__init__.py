"""Frozen, typed platforms, weapons and sensors, which `UnitCatalog` builds once from their documents."""
