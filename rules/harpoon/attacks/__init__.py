"""With what one unit can attack another, at what chance, and why not with the rest (6)."""
