"""Visual effects, which are driven by the simulation's events."""
