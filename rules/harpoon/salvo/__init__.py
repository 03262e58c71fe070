"""The odds of a salvo, from many runs of the plot's own turns."""
