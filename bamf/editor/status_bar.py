"""The status bar is the two lines of text at the bottom of the editor's window."""

from bamf.editor.panels import STATUS_HEIGHT
from bamf.editor.viewport import Viewport, color_of
from bamf.editor.widgets import FONT_SIZE
from bamf.geometry import Cell
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas

_MARGIN = 6  # pixels


def draw_status_bar(ui: UiCanvas, viewport: Viewport, hint: str, error: str, caption: str, cursor: Cell | None) -> None:
    """Draw the error or hint and the file's caption above, and the level's first problem and the cursor below."""
    upper = ui.height - 0.72 * STATUS_HEIGHT
    lower = ui.height - 0.28 * STATUS_HEIGHT
    left, right = _MARGIN, ui.width - _MARGIN
    ui.text(error or hint, (left, upper), FONT_SIZE, colors.DANGER if error else colors.PAPER, "midleft")
    if viewport.problems:
        first, *others = viewport.problems
        more = f" (and {len(others)} more)" if others else ""
        summary = f"{viewport.location_of(first)}{more}: {first.message}"
        ui.text(summary, (left, lower), FONT_SIZE, color_of(first), "midleft")
    else:
        ui.text("No problems", (left, lower), FONT_SIZE, colors.SAFE, "midleft")
    ui.text(caption, (right, upper), FONT_SIZE, colors.GOLD, "midright")
    if cursor is not None:
        ui.text(f"{cursor.column}, {cursor.row}", (right, lower), FONT_SIZE, colors.FAINT, "midright")
