"""The level checks and the solver, which answer a level author's questions by running the simulation."""
