"""The camera keeps the thief, his threats and a replay's targets in view, and never pulls a place from the cursor."""

import pytest
from helpers.support import BRIGHT, replay_of, runtime_of, shaft
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bamf.app.session import Session
from bamf.geometry import TILE
from bamf.render.camera import Camera
from bamf.render.frame import RenderFrame
from bamf.render.framing import Subjects, subjects_in
from bamf.render.view import ZOOM_STEPS
from bamf.replay.timeline import Run
from bamf.sim import tuning
from bamf.sim.state import Command

SIZE = 1280, 720
FIELD = shaft(99, "." * 100 + "@" + "." * 199 + "\n" + "\n".join(["#" * 300] * 40))
LEVEL = runtime_of(FIELD).level
WIDTHS = st.sampled_from(ZOOM_STEPS)
SHARES = st.tuples(st.floats(0.06, 0.94), st.floats(0.09, 0.91))
FRAME_TIMES = st.sampled_from([1 / 240, 1 / 60, 1 / 24, 0.1])


def camera_at(width):
    camera = Camera(LEVEL, Subjects((150, 70)))
    camera.zoom((48 - width) // 8)
    return camera


def place_at(camera, shares):
    x, y, width, height = camera.view(SIZE).tiles
    return x + shares[0] * width, y + shares[1] * height


def margin(camera, place):
    """Return how many tiles a place is from the nearest edge of the screen."""
    x, y, width, height = camera.view(SIZE).tiles
    return min(place[0] - x, x + width - place[0], place[1] - y, y + height - place[1])


def tiles(point):
    return point[0] / TILE, point[1] / TILE


def ticks_of(session, actions):
    for command in replay_of(actions).commands():
        session.play_tick(lambda command=command: command)
        yield session.run.state


@given(WIDTHS, SHARES, SHARES, FRAME_TIMES, st.booleans())
def test_the_cursors_place_stays_on_screen_and_the_camera_comes_to_rest(width, arrival, aim, seconds, is_steady):
    camera = camera_at(width)
    camera.is_steady = is_steady
    thief, camera.cursor = place_at(camera, arrival), place_at(camera, aim)
    for _ in range(round(2 / seconds)):
        camera.follow(Subjects(thief), seconds)
        assert margin(camera, camera.cursor) > 0.45 and margin(camera, thief) > 1.45
    at_rest = camera.view(SIZE)
    camera.follow(Subjects(thief), 0.1)
    assert camera.view(SIZE) == at_rest


@given(WIDTHS, SHARES, st.sampled_from([-1, 1]))
def test_zooming_keeps_the_place_under_the_cursor_unless_that_loses_the_thief(width, aim, step):
    camera = camera_at(width)
    camera.cursor = place_at(camera, aim)
    camera.zoom(step)
    assert camera.view(SIZE).tiles.w == approx(max(32, min(width - 8 * step, 64)))
    assert place_at(camera, aim) == approx(camera.cursor, abs=0.05)
    assert margin(camera, (150, 70)) > 1.45


@pytest.mark.parametrize(("is_steady", "lead"), [(False, 6.8), (True, 0)])
def test_the_camera_leads_towards_a_far_cursor_unless_it_is_steady(is_steady, lead):
    camera = camera_at(48)
    camera.is_steady, camera.cursor = is_steady, (172, 70)
    for _ in range(30):
        camera.follow(Subjects((150, 70)), 0.1)
    assert place_at(camera, (0.5, 0.5)) == approx((150 + lead, 70), abs=0.1)


@pytest.mark.parametrize("width", [32, 48, 64])
@pytest.mark.parametrize("direction", [(0, 1), (1, 0), (-1, 0), (0, -1)], ids=["down", "right", "left", "up"])
def test_at_terminal_speed_more_is_shown_ahead_than_behind_wherever_the_cursor_was_left(width, direction):
    session = Session(Run(runtime_of(shaft(130, "@" + "." * 299 + "\n" + "#" * 300))))
    state = session.run.state
    thief = state.thief._replace(
        x=150 * TILE, y=65 * TILE, vx=direction[0] * tuning.TERMINAL, vy=direction[1] * tuning.TERMINAL
    )
    session.run.state = state._replace(thief=thief._replace(vx=0, vy=0))
    session.cut()
    camera = session.camera
    camera.zoom((48 - width) // 8)
    camera.cursor = tiles(thief.centre)
    for _ in range(50):
        thief = thief._replace(x=thief.x + thief.vx, y=thief.y + thief.vy)
        session.run.state = state._replace(thief=thief)
        session.play_tick(lambda: None)
        assert margin(camera, tiles(thief.centre)) > 3
    middle, place = place_at(camera, (0.5, 0.5)), tiles(thief.centre)
    assert sum((middle[axis] - place[axis]) * direction[axis] for axis in (0, 1)) > 0.08 * width


def test_a_long_fall_does_not_carry_the_view_past_the_floor_and_a_hop_does_not_move_it():
    session = Session(Run(runtime_of(FIELD)))
    standing = session.camera.view(SIZE)
    assert {session.camera.view(SIZE) for _ in ticks_of(session, "1 +jump; 60 end")} == {standing}
    session.skip([Command(teleport=(100 * TILE, 40 * TILE))])
    tops = [session.camera.view(SIZE).tiles.y for _ in ticks_of(session, "200 end")]
    assert tops == sorted(tops) and tops[-1] == approx(standing.tiles.y, abs=1.5)


def test_a_marksman_who_sees_the_thief_is_brought_into_view():
    row = "." * 60 + "@" + "." * 37 + "M" + "." * 61
    shown = {}
    for facing in ("left", "right"):
        session = Session(Run(runtime_of(shaft(30, row + "\n" + "#" * 160), f"M = marksman facing={facing}", BRIGHT)))
        *_, state = ticks_of(session, "50 end")
        view = session.camera.view(SIZE)
        shown[facing] = [2.5 < view.pixel(each.eye)[0] / view.scale < 45.5 for each in (state.thief, *state.guards)]
    assert shown == {"left": [True, True], "right": [True, False]}


def test_the_camera_does_not_follow_a_hidden_guard_whose_aim_is_only_paused():
    session = Session(Run(runtime_of(shaft(9, "....@.......G...\n" + "#" * 16), "G = guard facing=left", BRIGHT)))
    state = next(state for state in ticks_of(session, "200 end") if state.guards[0].aim)
    guard = state.guards[0]
    lost = guard._replace(detection=guard.detection._replace(unseen=tuning.METER_HOLDS))
    frames = (RenderFrame(session.run.runtime, state._replace(guards=(each,))) for each in (guard, lost))
    assert [len(subjects_in(frame, None, True).threats) for frame in frames] == [1, 0]


def test_looking_does_not_follow_a_line_of_sight_out_of_the_map():
    # From his pit, the thief sees a thin wedge of sky, which leaves the top of the map at about column 200.
    rows = ["." * 600] * 10 + ["." * 40 + "#" * 560] * 3 + [".@" + "." * 38 + "#" * 560] + ["#" * 600] * 50
    session = Session(Run(runtime_of("\n".join(rows))))
    for _ in range(30):
        session.look((1, 0), 0.1)
    view = session.camera.view(SIZE)
    sky = [(column * TILE, TILE // 2) for column in view.cells()[0]]
    assert view.tiles.x > 100 and sum(map(session.frame().sees, sky)) > 40


def test_looking_follows_a_narrow_line_of_sight_to_its_end_and_no_farther():
    # The shaft runs along the edge of the map, where the view cannot centre on it.
    rows = ["#" * 300] * 2 + ["#." + "#" * 298] * 150 + ["#@" + "#" * 298] + ["#" * 300] * 2
    session = Session(Run(runtime_of("\n".join(rows))))
    home = session.camera.view(SIZE)
    for cursor in [(0.5, 0)] * 15 + [(1, 0.5)] * 15:
        session.look(cursor, 0.1)
    x, y, width, _ = session.camera.view(SIZE).tiles
    assert (width, y) == (96, 0) and x < 17
    session.camera.stop_looking()
    assert session.camera.view(SIZE) == home


@pytest.mark.parametrize("gap", [3, 60])
def test_a_replay_shows_each_target_and_the_thief_before_the_teleport(gap):
    places = [(140, 98), (100, 98), (110, 90), (120, 98), *([(190, 98), (185, 98)] if gap == 60 else [])]
    replay = replay_of(";".join(f"{gap * index} teleport {x} {y}" for index, (x, y) in enumerate(places, 1)))
    session = Session(Run(runtime_of(FIELD)), replay=replay)
    for command in list(replay.commands())[: gap * len(places) + 1]:
        view = session.camera.view(SIZE)
        assert view.shows(session.run.state.thief.centre) and view.shows(
            command.teleport or session.run.state.thief.eye
        )
        session.play_tick(lambda command=command: command)
    assert session.run.state.tally.teleports == len(places)
    assert session.camera.view(SIZE).tiles.w == approx(48)


@pytest.mark.parametrize(("pixels_from_the_edge", "least", "most"), [(130, 0, 0), (60, 0.1, 2), (0, 20, 30)])
def test_looking_pans_only_close_to_the_edge_and_starts_gently(pixels_from_the_edge, least, most):
    session = Session(Run(runtime_of(FIELD)))
    session.look((0.5, 0.5), 0.1)
    before = session.view((1280, 720)).tiles.x
    for _ in range(2):
        session.look((1 - pixels_from_the_edge / 1280, 0.5), 0.1)
    assert least <= session.view((1280, 720)).tiles.x - before <= most
