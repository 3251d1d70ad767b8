"""Answers a level maker's questions by running the simulation: checks and the solver."""
