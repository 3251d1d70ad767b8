"""Edits are changes to a level's text. Nothing in this package needs a window."""
