"""The palette of the overlay and the menus."""

from bamf.art.vector import Rgb

PAPER: Rgb = (238, 234, 226)  # off-white, for ordinary text
FAINT: Rgb = (150, 156, 182)  # grey, for secondary text
NIGHT: Rgb = (12, 13, 24)  # near-black, for panels and dark edges
GOLD: Rgb = (255, 208, 92)  # objectives and suspicion
AMBER: Rgb = (255, 158, 56)  # warnings and dim light
DANGER: Rgb = (255, 72, 72)  # red
SAFE: Rgb = (120, 232, 176)  # green
MAGIC: Rgb = (186, 142, 255)  # violet, for the thief and the teleport
SHADE: Rgb = (110, 150, 255)  # blue, for darkness
WATCH: Rgb = (96, 226, 232)  # cyan, for the gaze of a calm guard
