"""This package draws all that never moves in a level. It works the scenery out from the map alone."""
