"""`bamf bench`: times the lighting and whole frames, and measures the lighting's error."""
