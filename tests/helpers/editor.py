"""These are the level texts and window positions that the editor's tests share."""

from bamf.data import STARTER
from bamf.editor.entity_traits import palette_kinds
from bamf.editor.forms import PAGES

PALETTE_ROWS = 7  # The rest must be scrolled to.
TEXT = STARTER.read_text("utf-8")
# This is the starter with a byte order mark, Windows line endings, odd spacing and no final newline.
UNTIDY = "\ufeff" + TEXT.replace("radius=10", "RADIUS  =  10").replace("....\n", "  \n").replace("\n", "\r\n").rstrip()


def cell_pixel(column, row):
    """Return the middle of a cell, in a 1280 x 720 window that shows the starter."""
    return 28 + 20 * column, 232 + 20 * row


def palette_pixel(kind):
    """Return a pixel of an entity type's button, clear of its label."""
    row, column = divmod(palette_kinds().index(kind), 4)
    return 962 + 80 * column, 38 + 24 * row


def page_pixel(page):
    """Return a pixel of a page's button, in the row just below the palette."""
    return 990 + 312 // len(PAGES) * PAGES.index(page), 38 + 24 * (PALETTE_ROWS - 1) + 36


def form_row_pixel(index):
    return 1230, page_pixel("level")[1] + 48 + 24 * index
