"""Turns level text into a `Level`, with every error located by line and column."""
