"""The colours and sizes of the editor's interface. Sizes are in pixels."""

from bamf.art.vector import Rgb
from bamf.render.draw import colors

PANEL: Rgb = (22, 24, 38)
WELL = colors.NIGHT  # behind whatever can be typed in or dragged
RAISED: Rgb = (44, 48, 73)
HOVERED: Rgb = (69, 74, 112)
RULE: Rgb = (40, 43, 66)
ACCENT = colors.MAGIC
HEADING = colors.GOLD
TEXT = colors.PAPER
QUIET = colors.FAINT
DISABLED: Rgb = (84, 89, 120)

FONT_SIZE = 13
SMALL_FONT_SIZE = 11
ROW_HEIGHT = 24
GAP = 4
MARGIN = 10
RADIUS = 5
