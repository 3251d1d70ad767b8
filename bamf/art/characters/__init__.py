"""Draws the thief, the guards and the captives from a jointed rig."""
