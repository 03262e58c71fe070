"""A calculator's figures, taken from records that a player names."""
