"""Finding the way: the goals, the map, and the pointer that leads to a goal."""
