"""This package turns keyboard and mouse events into the simulation's commands."""
