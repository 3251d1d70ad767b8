"""The `bamf bench` command, which times the lighting and whole frames, and measures the lighting's error."""
