"""Proves that a level can be won, guards aside, by searching with the real simulation."""
