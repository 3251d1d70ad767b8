"""A click near a floor or a platform is snapped to it."""

import pytest
from helpers.recording import SIZE
from helpers.support import runtime_of, shaft
from pytest import approx

from bamf.app.session import Session
from bamf.geometry import TILE
from bamf.input.pointer import aim_under
from bamf.replay.timeline import Run
from bamf.sim.state import Command

WIDE = shaft(99, ".@" + "." * 298 + "\n" + "#" * 300)


def test_a_click_on_a_floors_lit_face_means_the_floor():
    session = Session(Run(runtime_of(WIDE)))
    view = session.camera.view(SIZE)
    aim = aim_under(view.pixel((20 * TILE, round(100.3 * TILE))), view, session.frame())
    session.play(1 / 60, lambda: Command(teleport=aim.place))
    assert (session.run.state.thief.x / TILE, session.run.state.thief.y) == (approx(20, abs=0.1), 100 * TILE)


@pytest.mark.parametrize(("y", "feet"), [(4.3, 5), (5, 5), (5.3, 5), (5.6, 9)])
def test_a_click_on_a_platform_means_standing_on_it(y, feet):
    session = Session(Run(runtime_of(shaft(5, "....---.\n" + "........\n" * 2 + "@.......\n########"))))
    view = session.camera.view((1280, 720))
    aim = aim_under(view.pixel((round(5.5 * TILE), round(y * TILE))), view, session.frame())
    session.play(1 / 60, lambda: Command(teleport=aim.place))
    for _ in range(60):
        session.play(1 / 60, Command)
    assert session.run.state.thief.y == feet * TILE
