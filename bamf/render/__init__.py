"""This package draws a game state and its events, and changes neither.

A frame is the world layer multiplied by the light, wherever the thief can see, and the cover elsewhere. The unlit
overlay goes on top. Start at `painter.py`, which calls everything else in order.
"""
