"""The overlay shows the thief's light, vision cones and warnings, and gives nothing away."""

import pygame
import pytest
from helpers.recording import EMPTY, SIZE, Recording, played_on_screen, render_command
from helpers.support import BRIGHT, DARK, DIM, level_text, runtime_of, shaft

from bamf.app.session import Session
from bamf.geometry import TILE
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.colors import FAINT, GOLD
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.aiming.cursor import draw_cursor
from bamf.render.view import View
from bamf.replay.timeline import Run
from bamf.sim.preview.aim import Aim


def test_the_light_band_shows_by_shape():
    def marks_over_his_head(light):
        recording = Recording(EMPTY, light=light).after("2 end")
        recording.view = View(0, 0, (400, 480), 40)
        with_him = recording.picture()
        return (with_him != recording.after("0 teleport 20 10.1; 80 end").picture()).any(axis=2)[140:220, 320:364].sum()

    assert 0 == marks_over_his_head(DARK) < marks_over_his_head(DIM) < marks_over_his_head(BRIGHT)


def test_the_bar_of_work_has_a_pale_rim_that_shows_how_much_is_left():
    game = played_on_screen("......\n" * 4 + ".@S...\n######", "0 +use; 60 end", "S = safe time=4")
    pixels = pygame.surfarray.array3d(game.compositor.picture())
    x, y = map(round, game.session.camera.view(SIZE).pixel(game.session.run.state.thief.centre))
    above_him = pixels[x - 60 : x + 100, y - 40 : y - 15]
    filled, whole = ((above_him == color).all(axis=2).sum(axis=0).max() for color in (GOLD, FAINT))
    assert filled / whole == pytest.approx(1 / 4, abs=0.04)


def test_a_hidden_cameras_cone_shows_where_it_crosses_what_he_sees(tmp_path):
    rows = "......#C#.\n" * 3 + "..........\n" * 2 + "@.........\n##########"
    on, off = (render_command(tmp_path, level_text(rows, f"C = camera on={on}"), "cpu") for on in ("yes", "no"))
    assert (on[:40] == off[:40]).all() and (on[70:] != off[70:]).any()


def test_a_guard_who_is_noticing_the_thief_from_off_screen_gets_an_arrow():
    rows = shaft(2, ".@" + "." * 54 + "G....\n" + "#" * 61)
    beside_him = []
    for facing in ("left", "right"):
        game = played_on_screen(rows, "0 teleport 42 2.125; 8 end", f"G = guard facing={facing}")
        x, y = map(round, game.session.camera.view(SIZE).pixel(game.session.run.state.thief.centre))
        beside_him.append(game.compositor.picture().get_at((x + 29, y))[:3])
    assert beside_him[0] == (255, 208, 92) != beside_him[1]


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
    session, layer = Session(Run(runtime)), DrawList((1280, 720))
    draw_cursor(
        UiCanvas(layer), session.camera.view((1280, 720)), session.frame(), Aim((x * TILE, round(3.125 * TILE)))
    )
    red, _, blue = pygame.surfarray.array3d(flattened(layer)).astype(int).T
    assert ((red > 200) & (blue < 90)).any() == warned
