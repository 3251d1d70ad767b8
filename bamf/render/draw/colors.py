"""The palette of the overlay and the menus."""

Rgb = tuple[int, int, int]

PAPER: Rgb = (238, 234, 226)
FAINT: Rgb = (150, 156, 182)
NIGHT: Rgb = (12, 13, 24)
GOLD: Rgb = (255, 208, 92)
AMBER: Rgb = (255, 158, 56)
DANGER: Rgb = (255, 72, 72)
SAFE: Rgb = (120, 232, 176)
MAGIC: Rgb = (186, 142, 255)
SHADE: Rgb = (110, 150, 255)
