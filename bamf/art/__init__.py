"""Draws the scenery and the figures as if they were fully lit."""
