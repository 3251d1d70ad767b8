"""The camera follows the thief, and a click through it lands where it was aimed."""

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


def test_the_camera_holds_still_between_two_quick_clicks_and_then_follows():
    session = Session(Run(runtime_of(WIDE)))
    before = session.camera.view(SIZE)
    session.play(1 / 60, lambda: Command(teleport=(45 * TILE, 99 * TILE)))
    for _ in range(24):
        session.play(1 / 60, Command)
    assert session.camera.view(SIZE) == before
    for _ in range(120):
        session.play(1 / 60, Command)
    assert session.camera.view(SIZE).pixel(session.run.state.thief.centre)[0] < 0.7 * SIZE[0]


def test_looking_zooms_out_and_pans_without_limit():
    session = Session(Run(runtime_of(WIDE)))
    for _ in range(200):
        session.camera.look((1, 0), 1 / 60)
    view = session.camera.view(SIZE)
    aim = aim_under((SIZE[0] - 13, SIZE[1] - 20), view, session.frame())
    session.play(1 / 60, lambda: Command(teleport=aim.place))
    assert (view.tiles.w, session.run.state.thief.x / TILE) == (96, approx(298, abs=0.2))


def test_the_camera_ends_with_the_thief_in_the_middle_so_that_he_sees_ahead():
    session = Session(Run(runtime_of(WIDE)))
    session.play(1 / 60, lambda: Command(teleport=(60 * TILE, 99 * TILE)))
    for _ in range(120):
        session.play(1 / 60, Command)
    assert session.camera.view(SIZE).pixel(session.run.state.thief.centre)[0] == approx(SIZE[0] / 2, abs=6)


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
