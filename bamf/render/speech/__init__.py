"""Spoken lines: `dialogue` decides what the thief overhears, and `captions` draws it."""
