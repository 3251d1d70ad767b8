"""A hint is laid out evenly, and keeps off the way that it may be pointing to."""

import numpy as np
import pygame
import pytest
from helpers.support import play

from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.ui.hints import Hints


def drawn(ceiling, text):
    """Return the picture, indexed [x, y], of a hint in a low room under 12 rows of `ceiling`."""
    rows = "\n".join([*[ceiling] * 12, *["#" + "." * 46 + "#"] * 2, f"#{'@h':.^46}#", *["#" * 48] * 12])
    trace, ui = play(rows, "1 end", f'h = hint text="{text}"'), UiCanvas(DrawList((1280, 720)))
    frame = RenderFrame(trace.runtime, trace.last)
    hints = Hints(frame.level)
    for _ in range(3):
        hints.update(0.5, frame)
    hints.draw(ui, View(0, 0, (1280, 720), 1280 / 48), frame, str)
    return pygame.surfarray.array3d(flattened(ui.layer))


@pytest.mark.parametrize(("ceiling", "is_at_top"), [("#" * 48, True), ("." * 48, True), (f"{'...':#^48}", False)])
def test_a_hint_leaves_the_top_only_to_uncover_a_shaft(ceiling, is_at_top):
    picture = drawn(ceiling, "Climb the shaft that is over your head")
    assert (picture[:, :360].any(), picture[:, 360:].any()) == (is_at_top, not is_at_top)


def test_no_word_is_left_alone_on_a_hints_last_line():
    is_ink = (
        drawn("#" * 48, "Boards break under a loud fall, and for good. Light gets in wherever you can do")[..., 1] > 200
    )
    first, second = (np.ptp(np.flatnonzero(is_ink[:, rows].any(axis=1))) for rows in (np.s_[:46], np.s_[46:]))
    assert second > 0.7 * first
