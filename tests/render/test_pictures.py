"""What the game shows: level text in, a picture out."""

import numpy as np
import pygame
import pytest
from helpers.campaign import played
from helpers.support import BRIGHT, Played, bamf, level_text, replay_of, runtime_of, shaft
from PIL import Image
from pytest import approx

from bamf.app.session import Session
from bamf.bench.frames import Playthrough, shipped_run
from bamf.geometry import TILE
from bamf.input.pointer import aim_under
from bamf.level import load_level, parse_level, shipped_levels
from bamf.render.draw.canvas import UiCanvas
from bamf.render.overlay.cursor import draw_cursor
from bamf.render.overlay.map_view import draw_map
from bamf.render.screenshot import open_compositor, render_level
from bamf.replay.timeline import Run
from bamf.sim.light import light_on, scene_of
from bamf.sim.preview.aim import Aim
from bamf.sim.state import Command, digest

SIZE = 640, 360
TWO_ROOMS = """
    ####################
    #...*....#....*....#
    #........#.........#
    #.@......#..G...$..#
    ####################
"""


def rendered(tmp_path, text, backend, *options):
    (tmp_path / "a.bamf").write_text(text)
    assert bamf("render", tmp_path / "a.bamf", "-o", tmp_path / "a.npy", "--backend", backend, *options).exit_code == 0
    return np.load(tmp_path / "a.npy")


def test_the_light_layer_is_the_model(tmp_path, backend):
    light = rendered(
        tmp_path, level_text(TWO_ROOMS, "* = lamp color=#ff8000"), backend, "--layer", "light", "--scale", 5
    )
    assert (light.shape, light.dtype) == ((25, 100, 3), np.float32)
    assert light[7, 37] == approx((0.7, 0.7 * 128 / 255, 0), abs=0.002)


def test_sight_has_exact_edges_and_passes_glass(tmp_path, backend):
    # The eye is at (0.5, 4.5), so the ray past the corner at (4, 3) reaches x = 7.5 at y = 1.5.
    rows = "..........\n" * 3 + "..|.#.....\n" * 2 + "@.|.#.....\n##########"
    sight = rendered(tmp_path, level_text(rows), backend, "--layer", "sight")
    row = sight[30, :, 0]
    assert ((sight == 0) | (sight == 1)).mean() > 0.999, "only a texel centred right on an edge lies between"
    assert np.flatnonzero(row == 0)[0] / 20 == approx(0.5 + 3.5 * (4.5 - 1.525) / 1.5, abs=0.05)


def test_a_frame_gives_away_nothing_that_is_out_of_sight(tmp_path, backend):
    bare = TWO_ROOMS.replace("G", ".").replace("#....*", "#.....")
    frames = [rendered(tmp_path, level_text(rows), backend) for rows in (TWO_ROOMS, bare)]
    assert (frames[0][:, 200:] == frames[1][:, 200:]).all()
    assert frames[0][20:80, 20:180].mean() > 3 * frames[0][20:80, 200:380].mean()


def test_wall_faces_catch_the_light_of_the_side_that_is_seen(tmp_path, backend):
    lit, unlit = (rendered(tmp_path, level_text(rows), backend) for rows in (TWO_ROOMS, TWO_ROOMS.replace("*", ".", 1)))
    assert lit[81:86, 60:120].mean() > 2 * unlit[81:86, 60:120].mean()
    assert lit[20:80, 197:200].mean() == approx(unlit[20:80, 197:200].mean(), abs=0.03)


@pytest.mark.parametrize("name", shipped_levels())
def test_the_guards_reading_agrees_with_the_picture(backend, name):
    (runtime, _, states), compositor = played(name), open_compositor(backend, (80, 80))
    for state in states[:: len(states) // 40]:
        box = state.thief.box
        x, top, height = state.thief.x / TILE, box.top / TILE, (box.bottom - box.top) / TILE
        buffer = compositor.light.render(scene_of(runtime, state), (x - 2.025, top - 1, 4, 4))
        seen = buffer.sample([(x, top + height * share) for share in (0.1, 0.3, 0.5, 0.7, 0.9)]).max(axis=1).mean()
        assert state.light / 1000 == approx(seen, abs=0.02)
    compositor.close()


def test_the_guards_read_a_penumbra_as_the_picture_shows_it(backend):
    runtime = runtime_of(
        "..*.........\n............\n....##......\n" + "............\n" * 4 + "@...........\n############",
        "* = lamp size=0.5 radius=20",
    )
    state, light = Played(runtime, "0 end").last, render_level(runtime.level, "light", 20, backend, reveal=False)
    for column in range(90, 230, 7):
        box = state.thief.box.moved((2 * column + 1) * TILE // 40 - state.thief.x, 0)
        assert light_on(runtime, scene_of(runtime, state), box) / 1000 == approx(
            light[[128, 135, 142, 149, 156], column, 0].mean(), abs=0.005
        )


def test_both_back_ends_show_the_same_game(gl):
    level, replay = shipped_run("house")
    games = [Playthrough(level, replay._replace(length=300), open_compositor(backend, SIZE)) for backend in ("cpu", gl)]
    for tick, command in enumerate(games[0].commands()):
        for game in games:
            game.frame(command)
        if tick % 20 == 0:
            on_cpu, on_gl = (pygame.surfarray.array3d(game.compositor.picture()).astype(int) for game in games)
            assert (abs(on_cpu - on_gl).max(axis=2) > 6).mean() < 0.004
    assert digest(games[0].session.run.state) == digest(games[1].session.run.state)


@pytest.mark.parametrize("name", shipped_levels())
def test_a_shipped_replay_draws_and_no_kernel_compiles_on_the_way(name):
    from numba.core import event

    from bamf.app.window.loading import WARM_UP_STEPS

    for warm_up in WARM_UP_STEPS:
        warm_up()
    game = Playthrough(*shipped_run(name), open_compositor("cpu", (320, 180)))
    with event.install_recorder("numba:compiler_lock") as compiled:
        for tick, command in enumerate(game.commands()):
            if tick % 17 == 0:
                game.frame(command)
            else:
                game.session.play(1 / 60, lambda command=command: command)
    assert (game.session.run.state.status, compiled.buffer) == ("won", [])


def test_png_output(tmp_path):
    assert bamf("render", "house", "-o", tmp_path / "h.PNG", "--scale", 2.5, "--reveal").exit_code == 0
    level = load_level("house")
    assert Image.open(tmp_path / "h.PNG").size == (level.width * 2.5, level.height * 2.5)


def watched(rows, actions, legend=""):
    game = Playthrough(parse_level(level_text(rows, legend, BRIGHT)), replay_of(actions), open_compositor("cpu", SIZE))
    for command in game.commands():
        game.frame(command)
    return game


def test_the_blueprint_holds_what_has_been_seen_and_no_more():
    rows = TWO_ROOMS.replace("G", ".").replace("#........#.", "#......../.").replace("#.@......#", "#.@....../")
    before, after = (watched(rows, actions).session.explored for actions in ("5 end", "0 +right; 60 +use; 70 end"))
    loot, wall = (
        parse_level(level_text(rows)).objectives[0].cell,
        parse_level(level_text(rows)).start._replace(column=0),
    )
    assert (wall in before, loot in before, loot in after) == (True, False, True)


def test_the_map_marks_only_the_objectives_that_have_been_seen():
    def gold_on_the_map(rows):
        session, surface = watched(rows, "5 end").session, pygame.Surface(SIZE)
        draw_map(UiCanvas(surface), session.frame(), session.explored)
        return (pygame.surfarray.array3d(surface) == (255, 208, 92)).all(axis=2).any()

    assert not gold_on_the_map(TWO_ROOMS)
    assert gold_on_the_map(TWO_ROOMS.replace(".@...", ".@..$"))


def test_a_guard_who_is_noticing_him_from_off_screen_gets_an_arrow():
    rows = shaft(2, ".@" + "." * 68 + "G....\n" + "#" * 75)
    beside_him = []
    for facing in ("left", "right"):
        game = watched(rows, "0 teleport 56 2.125; 8 end", f"G = guard facing={facing}")
        x, y = map(round, game.session.camera.view(SIZE).pixel(game.session.run.state.thief.centre))
        beside_him.append(game.compositor.picture().get_at((x + 29, y))[:3])
    assert beside_him[0] == (255, 208, 92) != beside_him[1]


WIDE = shaft(99, ".@" + "." * 298 + "\n" + "#" * 300)


def test_the_camera_holds_still_between_two_quick_clicks_and_then_follows():
    session = Session(Run(runtime_of(WIDE)))
    before = session.camera.view(SIZE)
    session.play(1 / 60, lambda: Command(teleport=(60 * TILE, 99 * TILE)))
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
    aim = aim_under((SIZE[0] - 10, SIZE[1] - 20), view, session.frame())
    session.play(1 / 60, lambda: Command(teleport=aim.place))
    assert (view.tiles.w, session.run.state.thief.x / TILE) == (128, approx(298, abs=0.2))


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


def test_the_camera_ends_with_him_in_the_middle_so_that_he_sees_ahead():
    session = Session(Run(runtime_of(WIDE)))
    session.play(1 / 60, lambda: Command(teleport=(60 * TILE, 99 * TILE)))
    for _ in range(120):
        session.play(1 / 60, Command)
    assert session.camera.view(SIZE).pixel(session.run.state.thief.centre)[0] == approx(SIZE[0] / 2, abs=6)


@pytest.mark.parametrize(
    ("ground", "legend", "x", "warned"),
    [
        ("@.......G...", "G = guard asleep=yes", 6, True),
        ("@.......G...", "G = guard asleep=yes", 4, False),
        ("@.......G...", "G = guard facing=left", 4, True),
        ("@......%G...", "G = guard asleep=yes", 7, False),
    ],
    ids=["heard", "out of earshot", "seen", "a guard out of sight is not given away"],
)
def test_the_cursor_warns_of_who_would_notice_an_arrival(ground, legend, x, warned):
    runtime = runtime_of(
        "\n".join([ground.replace("@", ".").replace("G", ".")] * 3 + [ground, "#" * 12]), legend, BRIGHT
    )
    session, surface = Session(Run(runtime)), pygame.Surface((1280, 720))
    draw_cursor(
        UiCanvas(surface), session.camera.view((1280, 720)), session.frame(), Aim((x * TILE, round(3.125 * TILE)))
    )
    red, _, blue = pygame.surfarray.array3d(surface).astype(int).T
    assert ((red > 200) & (blue < 90)).any() == warned


def test_a_hidden_cameras_cone_shows_where_it_crosses_what_he_sees(tmp_path):
    rows = "......#C#.\n" * 3 + "..........\n" * 2 + "@.........\n##########"
    on, off = (rendered(tmp_path, level_text(rows, f"C = camera on={on}"), "cpu") for on in ("yes", "no"))
    assert (on[:40] == off[:40]).all() and (on[70:] != off[70:]).any()
