"""These are the level texts and window positions that the editor's tests share."""

from bamf.data import STARTER
from bamf.level.entity_types import ENTITY_TYPES

TEXT = STARTER.read_text("utf-8")
# This is the starter with a byte order mark, Windows line endings, odd spacing and no final newline.
UNTIDY = "\ufeff" + TEXT.replace("radius=10", "RADIUS  =  10").replace("....\n", "  \n").replace("\n", "\r\n").rstrip()


def cell_pixel(column, row):
    """Return the middle of a cell, in a 1280 x 720 window that shows the starter."""
    return 58 + 20 * column, 232 + 20 * row


def palette_pixel(kind):
    """Return a pixel of an entity type's button, clear of its label."""
    row, column = divmod(list(ENTITY_TYPES).index(kind), 3)
    return 1024 + 86 * column, 38 + 23 * row


def level_page_pixel():
    """Return a pixel of the `level` button, which is just below the palette."""
    return 1050, palette_pixel(list(ENTITY_TYPES)[-1])[1] + 37


def form_row_pixel(index):
    return 1230, level_page_pixel()[1] + 54 + 25 * index
