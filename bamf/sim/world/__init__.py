"""The rules of the things placed in a level. `rules.py` lists those that run on every tick."""
