"""Draws all that never moves in a level, worked out from its map alone."""
