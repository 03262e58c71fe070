"""The plot: a game in which the program moves the units, rolls detection and resolves fire (2.3)."""
