"""These modules read a map as architecture: its outline, wings, rooms, openings and slopes."""
