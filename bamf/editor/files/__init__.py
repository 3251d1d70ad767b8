"""This package keeps the user's work on the disk: the level, its drafts, its proof and its pictures."""
