"""Replays: their text format, playing one back, and the timeline of a run in progress."""
