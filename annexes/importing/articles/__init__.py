"""Builds the draft of a ship, weapon, sensor or aircraft from an encyclopedia article's infobox."""
