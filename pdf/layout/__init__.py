"""Layout: blocks are measured into strips of shapes, and strips fill pages. It knows nothing of the game."""
