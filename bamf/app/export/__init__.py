"""These modules draw a replay with no window, as a film or as stills."""
