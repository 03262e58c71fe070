"""A game in progress. `engine.play` takes a state and an action, and returns the next state and the log."""
