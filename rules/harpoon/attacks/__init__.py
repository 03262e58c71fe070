"""Which weapons one unit can fire at another, at what chance, and why the others cannot fire (6)."""
