"""Frames show the light that the rules use and only what the thief sees, on both back ends."""

import numpy as np
import pygame
import pytest
from helpers.campaign import played, remembering_step, shipped_runtime
from helpers.effort import is_thorough
from helpers.recording import SIZE, TWO_ROOMS, render_command
from helpers.support import Played, bamf, level_text, runtime_of
from PIL import Image
from pytest import approx

from bamf.bench.frames import Playthrough, shipped_run
from bamf.geometry import TILE
from bamf.level import load_level, shipped_levels
from bamf.render.screenshot import open_compositor, render_level
from bamf.sim.light import light_on, scene_of
from bamf.sim.state import digest


def test_the_light_layer_is_the_model(tmp_path, backend):
    light = render_command(
        tmp_path, level_text(TWO_ROOMS, "* = lamp color=#ff8000"), backend, "--layer", "light", "--scale", 5
    )
    assert (light.shape, light.dtype) == ((25, 100, 3), np.float32)
    assert light[7, 37] == approx((0.7, 0.7 * 128 / 255, 0), abs=0.002)


def test_sight_has_exact_edges_and_passes_glass(tmp_path, backend):
    # The eye is at (0.5, 4.5), so the ray past the corner at (4, 3) reaches x = 7.5 at y = 1.5.
    rows = "..........\n" * 3 + "..|.#.....\n" * 2 + "@.|.#.....\n##########"
    sight = render_command(tmp_path, level_text(rows), backend, "--layer", "sight")
    row = sight[30, :, 0]
    assert ((sight == 0) | (sight == 1)).mean() > 0.999, "only a texel centred right on an edge lies between"
    assert np.flatnonzero(row == 0)[0] / 20 == approx(0.5 + 3.5 * (4.5 - 1.525) / 1.5, abs=0.05)


def test_a_frame_gives_away_nothing_that_is_out_of_sight(tmp_path, backend):
    bare = TWO_ROOMS.replace("G", ".").replace("#....*", "#.....")
    frames = [render_command(tmp_path, level_text(rows), backend) for rows in (TWO_ROOMS, bare)]
    assert (frames[0][:, 200:] == frames[1][:, 200:]).all()
    assert frames[0][20:80, 20:180].mean() > 3 * frames[0][20:80, 200:380].mean()


def test_wall_faces_catch_the_light_of_the_side_that_is_seen(tmp_path, backend):
    lit, unlit = (
        render_command(tmp_path, level_text(rows), backend) for rows in (TWO_ROOMS, TWO_ROOMS.replace("*", ".", 1))
    )
    assert lit[81:86, 60:120].mean() > 2 * unlit[81:86, 60:120].mean()
    assert lit[20:80, 197:200].mean() == approx(unlit[20:80, 197:200].mean(), abs=0.03)


@pytest.mark.early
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
            game.session.play(1 / 60, lambda command=command: command)
        if tick % 20 == 0:
            for game in games:
                game.draw()
            on_cpu, on_gl = (pygame.surfarray.array3d(game.compositor.picture()).astype(int) for game in games)
            assert (abs(on_cpu - on_gl).max(axis=2) > 6).mean() < 0.004
    assert digest(games[0].session.run.state) == digest(games[1].session.run.state)


@pytest.mark.early
@pytest.mark.parametrize("name", shipped_levels())
def test_a_shipped_replay_draws_and_no_kernel_compiles_on_the_way(name, monkeypatch):
    from numba.core import event

    from bamf.app.window.optics_steps import features_of, steps_for
    from bamf.app.window.warm_up_steps import run_steps

    run_steps()
    for load_kernels in steps_for(features_of(shipped_runtime(name).level), for_gl=False).values():
        load_kernels()
    ticks_per_frame = 17 if is_thorough() else 97
    if not is_thorough():
        monkeypatch.setattr("bamf.replay.timeline.step", remembering_step(name))
    game = Playthrough(*shipped_run(name), open_compositor("cpu", (320, 180)))
    with event.install_recorder("numba:compiler_lock") as compiled:
        for tick, command in enumerate(game.commands()):
            if tick % ticks_per_frame == 0:
                game.frame(command)
            else:
                game.session.play(1 / 60, lambda command=command: command)
    assert (game.session.run.state.status, compiled.buffer) == ("won", [])


def test_a_png_has_the_size_of_the_level_at_its_scale(tmp_path):
    assert bamf("render", "house", "-o", tmp_path / "h.PNG", "--scale", 2.5, "--reveal").exit_code == 0
    level = load_level("house")
    assert Image.open(tmp_path / "h.PNG").size == (level.width * 2.5, level.height * 2.5)
