"""Bamf: a stealth platformer with an unlimited teleport."""
