"""A click on a ladder, from the pointer through to the rules."""

import pytest
from helpers.support import Played, runtime_of, shaft

from bamf.geometry import TILE
from bamf.input.buffer import InputBuffer
from bamf.input.pointer import aim_under
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.saves.bindings import Action
from bamf.sim.preview.teleport import preview
from bamf.sim.state import Stance
from bamf.sim.step import first_state, step

LADDER = shaft(3, "......=.\n" * 6 + "........\n" * 14 + "@.......\n########")
VIEW = View(0, 0, (1280, 720), 20)


def click_and_wait(runtime, state, buffer, x, y):
    aim = aim_under(VIEW.pixel((x * TILE, y * TILE)), VIEW, RenderFrame(runtime, state))
    predicted = preview(runtime, state, aim)
    buffer.click(aim)
    for _ in range(120):
        state = step(runtime, state, buffer.take())[0]
    return predicted, state


@pytest.mark.parametrize("key", [None, Action.RIGHT, Action.JUMP, Action.DOWN])
@pytest.mark.parametrize(("x", "y"), [(6.5, 5.5), (6.02, 4.1), (6.9, 8.9)])
def test_a_click_on_a_ladder_leaves_the_thief_holding_it(key, x, y):
    runtime, buffer = runtime_of(LADDER), InputBuffer()
    state = first_state(runtime)
    if key:
        buffer.press("key", key)
    for _ in range(3):
        state = step(runtime, state, buffer.take())[0]
    predicted, state = click_and_wait(runtime, state, buffer, x, y)
    assert (state.thief.stance, state.thief.x / TILE) == (Stance.CLIMBING, 6.5)
    assert abs(state.thief.centre[1] / TILE - y) < 1
    assert (predicted.fall.landing, predicted.fall.path[-1]) == ("soft", (state.thief.x, state.thief.y))


def test_a_click_on_a_ladder_does_not_save_the_thief_from_a_loud_fall_and_the_cursor_says_so():
    played = Played(runtime_of(LADDER), "0 teleport 2 1; 32 end")
    predicted, state = click_and_wait(played.runtime, played.last, InputBuffer(), 6.5, 5.5)
    assert (predicted.fall.landing, state.status) == ("fatal", "dead")
