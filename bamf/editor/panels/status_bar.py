"""The status bar has a line of help, the cursor's cell and the file's name. Refusals and news show over the map."""

import pygame

from bamf.art.vector import Rgb
from bamf.editor.gui import theme
from bamf.editor.gui.gui import Gui
from bamf.editor.gui.ink import paragraph_picture
from bamf.editor.workspace import Workspace
from bamf.geometry import Cell
from bamf.render.draw import colors

_CELL_WIDTH, _CAPTION_WIDTH = 76, 260


def draw_status_bar(gui: Gui, box: pygame.Rect, space: Workspace, cursor: Cell | None) -> None:
    gui.panel("status bar", box)
    ink, right = gui.ink, box.right - theme.MARGIN
    ink.fill(pygame.Rect(box.topleft, (box.w, 1)), theme.RULE)
    color = theme.QUIET if space.files.is_saved else theme.HEADING
    caption = ink.text(space.files.caption, (right, box.centery), color, "midright", 12, within=_CAPTION_WIDTH)
    if cursor:
        ink.text("{}, {}".format(*cursor), (caption.left - 16, box.centery), theme.TEXT, "midright", 12, is_bold=True)
    room = caption.left - box.left - 2 * theme.MARGIN - _CELL_WIDTH * bool(cursor)
    ink.text(gui.help or space.tools.hint, (box.left + theme.MARGIN, box.centery), theme.QUIET, size=12, within=room)


def draw_notices(gui: Gui, area: pygame.Rect, space: Workspace) -> None:
    """Draw any refusal, warning, news and progress of the search at the top of the map. Clicks go through them."""
    notices: list[tuple[str | None, Rgb]] = [
        (space.error, colors.DANGER),
        (space.files.warning, colors.DANGER),
        (space.news, theme.ACCENT),
        (space.prover.progress, theme.ACCENT),
    ]
    top = area.top + theme.MARGIN
    for words, color in notices:
        if words:
            picture = paragraph_picture(words[0].upper() + words[1:], area.w - 60, theme.TEXT, theme.FONT_SIZE)
            place = pygame.Rect(0, top + 6, picture.get_bounding_rect().right, picture.get_height())
            place.centerx = area.centerx
            gui.ink.plate(place.inflate(24, 12), theme.WELL, edge=color)
            gui.ink.picture(picture, picture.get_rect(topleft=place.topleft))
            top = place.bottom + theme.MARGIN
