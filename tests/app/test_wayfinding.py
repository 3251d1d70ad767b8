"""The player picks a goal by key or on the map, and a pointer at the edge of the screen leads to it."""

import random

import numpy as np
import pygame
import pytest
from helpers.frames import session_of
from helpers.player import LEGIBLE, launched
from helpers.support import level_text

from bamf.level import parse_level
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList, Picture
from bamf.saves.bindings import Action
from bamf.ui.notices import draw_undo

STREET = "\n".join(["." * 200, "." * 200, ">" + "." * 79 + "@.a" + "." * 100 + "b" + "." * 16, "#" * 200])
NAMES = 'a = loot name="Near"; b = loot name="Far"'


@pytest.fixture
def start(tmp_path, no_display):
    with launched(LEGIBLE) as player:

        def start(rows=STREET):
            (tmp_path / "street.bamf").write_text(level_text(rows, NAMES))
            player.drop(tmp_path / "street.bamf")
            player.wait(0.2)
            return player

        yield start


def pointed_to(player):
    session = player.app.scene.session
    goal = session.painter.wayfinder.goal(session.frame())
    return goal and goal.name


def where(picture, color):
    return np.argwhere((picture == color).all(axis=2))


def test_the_key_goes_from_the_nearest_objective_to_the_exit_and_then_to_nothing(start):
    player, names = start(), []
    for _ in range(5):
        player.keys("G")
        names.append(pointed_to(player))
    player.wait(0.2)
    assert names == ["Near", "Far", "Exit", None, "Near"]
    assert player.state.tick == 0


def test_the_key_comes_to_the_nearest_exit_however_many_objectives_there_are(start):
    player, names = start(">..@." + "b" * 12 + ".>\n" + "#" * 19), []
    for _ in range(11):
        player.keys("G")
        names.append(pointed_to(player))
    assert names == ["Far"] * 9 + ["Exit", None]


def scroll(player, pixel, amount, times=1):
    player.send(pygame.MOUSEMOTION, pos=pixel, buttons=(0, 0, 0))
    for _ in range(times):
        player.send(pygame.MOUSEWHEEL, precise_x=0, precise_y=amount, flipped=False)


def you_on_the_map(player):
    """Return the middle of the thief's dot, which is all that is violet below its label, or None if none shows."""
    violet = where(player.picture(), colors.MAGIC)
    return tuple(violet[violet[:, 1] > violet[:, 1].max() - 3].mean(axis=0)) if len(violet) else None


def test_the_wheel_zooms_the_map_about_the_pointer_and_a_drag_pans_it(start):
    player = start()
    player.keys("TAB")
    x, y = whole = you_on_the_map(player)
    scroll(player, (round(x) - 40, y), 1)
    assert you_on_the_map(player)[0] == pytest.approx(x + 20, abs=3)
    player.click((400, 100), kinds=[pygame.MOUSEBUTTONDOWN])
    player.click((340, 100), kinds=[])
    player.click((340, 100), kinds=[pygame.MOUSEBUTTONUP])
    player.click((100, 100), kinds=[])
    assert you_on_the_map(player)[0] == pytest.approx(x - 40, abs=3)
    scroll(player, (620, 180), 1, times=9)
    assert you_on_the_map(player) is None
    player.keys("TAB TAB")
    assert you_on_the_map(player)[0] == pytest.approx(LEGIBLE[0] / 2, abs=2)
    scroll(player, (20, 180), -1, times=9)
    assert you_on_the_map(player) == whole
    player.keys("TAB")
    assert (player.app.last_drawn[0].tiles.w, player.state.tally.teleports) == (pytest.approx(48), 0)


def test_the_pointer_is_at_the_edge_that_is_towards_the_goal(start):
    player = start()
    before = player.picture()
    player.keys("G G")
    assert np.argwhere((player.picture() != before).any(axis=2))[:, 0].min() > 0.9 * LEGIBLE[0]


def test_an_unseen_goal_on_screen_gets_its_ring_and_no_pointer_beyond_it(start):
    player = start("\n".join([*["." * 35 + "#"] * 12, "." * 30 + "@....#.a", "#" * 60]))
    before = player.picture()
    player.keys("G")
    changed = (player.picture() != before).any(axis=2)
    assert changed[330:560].any()
    assert not changed[600:].any()


def test_a_click_on_the_map_picks_a_goal_and_another_drops_it_without_a_teleport(start):
    player = start()
    player.keys("TAB")
    is_gold = np.abs(player.picture()[:, :300] - colors.GOLD).max(axis=2) < 60  # The thin dashes are antialiased.
    ring = np.argwhere(is_gold)[:, 0].max() - 8, 186
    player.click(ring)
    assert pointed_to(player) == "Far"
    player.click(ring)
    player.keys("TAB")
    player.wait(0.2)
    assert (pointed_to(player), player.state.tally.teleports) == (None, 0)


def test_a_drag_that_starts_on_a_mark_does_not_pick_it(start):
    player = start()
    player.keys("TAB")
    player.click((564, 184), kinds=[pygame.MOUSEBUTTONDOWN])
    player.click((554, 184), kinds=[pygame.MOUSEBUTTONUP])
    assert pointed_to(player) is None
    player.click((554, 184))
    assert pointed_to(player) == "Far"


def test_the_exit_is_pointed_to_when_it_opens_until_the_key_puts_the_pointer_away(start):
    player = start(STREET.replace("b", "."))
    assert pointed_to(player) is None
    player.down("D")
    player.wait(0.5)
    assert pointed_to(player) == "Exit"
    assert len(where(player.picture()[:60, 60:300], colors.SAFE))
    player.keys("G")
    assert pointed_to(player) is None
    assert not len(where(player.picture()[:60, 60:300], colors.SAFE))


@pytest.mark.parametrize("text_size", [1, 1.4])
def test_the_pointer_stays_on_screen_and_off_all_text_in_every_direction(text_size):
    rng, rows = random.Random(1), [["."] * 121 for _ in range(121)]
    for _ in range(8):
        # These lie about the diagonals of the screen, in whose corners the HUD is.
        rows[60 + rng.choice((-1, 1)) * rng.randint(26, 34)][60 + rng.choice((-1, 1)) * rng.randint(50, 60)] = "$"
    rows[60][60], rows[61][60], rows[110][60] = "@", "#", "$"
    session = session_of(parse_level(level_text("\n".join(map("".join, rows)))))
    view, frame = session.view((1280, 720)), session.frame()

    def boxes():
        layer = DrawList(view.size)
        ui = UiCanvas(layer, text_size=text_size)
        session.painter.draw_player_ui(ui, view, frame, None, "E")
        draw_undo(ui, "U", 600)
        ui.label("A tooltip, " * 9, (640, 706), anchor="midbottom")
        session.painter.wayfinder.draw_pointer(ui, view, frame)
        ui.clearance.start_frame([])
        return [item.place for item in layer.items if isinstance(item, Picture)]

    hud = boxes()
    for _ in range(9):
        session.painter.wayfinder.press(Action.POINT, (0, 0), frame, is_map_open=False)
        tag = [box for box in boxes() if box not in hud]
        assert tag
        assert all(pygame.Rect((0, 0), view.size).contains(box) for box in tag)
        assert not [(box, hud[index]) for box in tag for index in box.collidelistall(hud)]


def test_the_map_is_the_same_without_the_level_under_it(start, monkeypatch):
    player = start()
    player.keys("TAB")
    compositor = player.app.window.compositor()
    alone = player.picture()
    assert not compositor.shows_world
    monkeypatch.setattr(type(player.app.scene), "hides_level", False)
    assert np.array_equal(alone, player.picture()) and compositor.shows_world
