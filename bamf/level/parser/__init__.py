"""Turns level text into a `Level`, with every error located by line and column.

`sections` splits the text, `entries` reads the fields of settings and legend lines, `tilemap` reads the map through
the legend, and `parse` builds the `Level` from them.
"""
