"""The lighting library works in a window that belongs to its user's program."""

from pathlib import Path

import pytest
from helpers.driver import running


def test_the_lighting_example_lights_its_own_window(display):
    with running(display, Path(__file__).parents[2] / "examples" / "torchlight.py") as game:
        # Left of the pillar, and then right of it.
        game.xdotool("mousemove", 240, 400)
        game.wait_until(lambda screen: screen[450, 280, 0] > 180 and screen[450, 360, 0] < 60)
        game.xdotool("mousemove", 400, 400)
        game.wait_until(lambda screen: screen[450, 360, 0] > 180)


def test_the_top_down_example_scrolls_with_its_torch(display):
    def is_fire_at(screen, x, y):
        return tuple(screen[y, x]) == (255, 215, 0)

    with running(display, Path(__file__).parents[2] / "examples" / "top_down.py") as game:
        # The hero is lit by his own torch, which lights the ground beside him and not the far corner.
        game.wait_until(lambda screen: is_fire_at(screen, 250, 120) and screen[270, 480, 2] > 150)
        assert game.screen()[270, 450, 1] > 150 > 50 > game.screen()[530, 5, 1]
        game.xdotool("keydown", "Left")
        game.wait_until(lambda screen: any(is_fire_at(screen, x, 120) for x in range(400, 960, 4)))
        game.xdotool("keyup", "Left")
        game.wait_until(lambda screen: screen[270, 480, 2] > 150 and screen[270, 450, 1] > 150)


# SDL draws even a plain window through a GL context of its own.
BESIDE_A_WINDOW = """
import sys, pygame
from bamf.lighting import Ambient, Scene, open_renderer

def open_window():
    pygame.display.init()
    return pygame.display.set_mode((200, 200), pygame.SCALED)

screen = open_window() if sys.argv[1] == "before" else None
with open_renderer("gl", (200, 200)) as renderer:
    screen = screen or open_window()
    while not pygame.event.peek(pygame.QUIT):
        screen.fill((200, 200, 200))
        renderer.clear_cache()
        renderer.render(Scene([], [Ambient((1, 0.5, 0.25))])).apply(screen)
        pygame.display.flip()
"""


@pytest.mark.parametrize("order", ["before", "after"])
@pytest.mark.parametrize("egl", ["0", "1"], ids=["GLX", "EGL"])
def test_the_gl_back_end_works_beside_a_users_own_gl_window(display, gl, order, egl):
    # SDL shows a first window and then replaces it, so a search may find either. Both are in the screen's middle.
    with running(display, "-c", BESIDE_A_WINDOW, order, finds_window=False, SDL_VIDEO_X11_FORCE_EGL=egl) as game:
        game.wait_until(lambda screen: tuple(screen[500, 800]) == (200, 100, 50))
