"""This program tours the game, and prints each kernel that is loaded or compiled where it would stall a frame."""

import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pygame
from numba.core.dispatcher import Dispatcher

from bamf.app import launch, unlit_title
from bamf.app.game import Game
from bamf.app.menus.title import TitlePage
from bamf.app.session import Session
from bamf.app.window.kernel_loader import KernelLoader
from bamf.app.window.optics_kernels import OPTICS_KERNELS
from bamf.app.window.warm_up_steps import run_steps
from bamf.geometry import Cell
from bamf.level import load_level, parse_level
from bamf.lighting.gl.context import headless_gpu
from bamf.lighting.kernel_cache import KernelCache
from bamf.render.gl_check import check_sample
from bamf.render.screenshot import open_compositor, render_level
from bamf.replay.format import parse_replay
from bamf.replay.timeline import Run
from bamf.sim.navigation.pathfinding import Pathfinder
from bamf.sim.runtime import LevelRuntime
from helpers.player import Player, launched
from helpers.support import level_text, replay_of

ROOMS = Path(__file__).parents[2] / "examples" / "rooms"
OPTICS_ROOM = """
    #####...g#########
    m....*...g.......#
    m........g..*..%.#
    m..zz....D.......#
    m..zz@s..D.+..G..#
    ##################
"""
OPTICS = [
    ("m = wall; z = wall; g = wall", "bounce:"),
    ("m = wall; z = wall; g = glass color=#ff2020", ""),
    ("m = mirror; z = wall; g = wall", ""),
    ("m = wall; z = reflector angle=45; g = wall", ""),
    ("m = mirror; z = reflector angle=45; g = glass color=#ff2020", "bounce:"),
]
late = []


def watch():
    """Within the block, note every kernel that gets a new signature."""
    compile_kernel = Dispatcher.compile

    def noting(kernel, signature):
        late.append(kernel.__name__)
        return compile_kernel(kernel, signature)

    return patch.object(Dispatcher, "compile", noting)


def tour_the_menus():
    """Open each page of the title screen as it is before the kernels are ready."""

    def frames():
        player = Player(app)
        for label in ("Levels", "Your own levels", "Back", "Back", "Settings", "Picture", "Sound", "Keys", "Back"):
            player.widget(label).press()
            yield from [(0, [pygame.Event(pygame.WINDOWEXPOSED)])] * 3
        app.quit()

    never_ready = SimpleNamespace(is_ready=lambda: False, is_compiling=True, progress=0.5)
    with watch(), launch.opened("cpu") as app:
        open_compositor("gl", (64, 36)).close()
        app.window.frames = frames
        app.toasts.add("A problem")
        app.push_page(TitlePage(Game(app, has_title=True)))
        unlit_title.run_unlit_title(app, never_ready)


def tour_play():
    with closing(KernelLoader(for_gl=False)) as kernels:
        assert kernels.is_ready(600)
    with watch():
        play_the_rooms()
        render_level(parse_level("bamf 1\nsun:\n[map]\n.*.%%..\n@..%%.G\n#######"), "frame", 20, "cpu")  # smoke
        with launched() as player:
            use_the_controls(player)
        # This walk has 4,000 cells to search.
        level = parse_level("bamf 1\n[map]\n" + ("=." * 150 + "\n") * 30 + "=@" + "=." * 149 + "\n" + "#" * 300)
        assert Pathfinder(level).steps(Cell(1, 30), Cell(299, 30)) == 298
    run_steps(["gl"])
    with watch():
        check_sample(headless_gpu(allow_software=True))
    for backend in ("cpu", "gl"):
        tour_the_optics(backend)
    late.extend(kernel.__name__ for kernel in kernels_of_the_game() if not kernel.signatures)


def tour_the_optics(backend):
    """Play levels that each have one feature more than any before, with only what was loaded for them."""
    for legend, light in OPTICS:
        level = parse_level(
            level_text(OPTICS_ROOM, f"{legend}; s = switch wires=D; D = shutter", f"sun:\nsky:\n{light}")
        )
        assert OPTICS_KERNELS.load(level, backend == "gl", lambda kernels: kernels.is_ready(600))
        with watch():
            play(level, replay_of("2 +use; 5 -use; 30 teleport 12 4; 61 end"), backend, every=20)


def play_the_rooms():
    for name in ("keyhole", "lantern", "trail"):
        play(load_level(ROOMS / f"{name}.bamf"), parse_replay((ROOMS / f"{name}.replay").read_text()), "cpu", every=60)


def play(level, replay, backend, every):
    session = Session(Run(LevelRuntime(level)))
    with closing(open_compositor(backend, (256, 144))) as compositor:
        compositor.is_live, compositor.render_scale = True, 0.5
        for tick, command in enumerate(replay.commands()):
            session.play_tick(lambda command=command: command)
            if tick % every == 0:
                session.paint(compositor, session.view(compositor.size), session.frame(), lambda _: None)


def use_the_controls(player):
    player.app.change_settings(brightness=0.5)
    player.choose("Levels", "1. Ticket 113", "Play")
    player.click((160, 100))
    player.send(pygame.MOUSEWHEEL, x=0, y=-3, precise_x=0, precise_y=-3, flipped=False)
    player.wait(0.3)
    player.click((200, 60), button=3, kinds=[pygame.MOUSEBUTTONDOWN])  # This looks far.
    player.wait(0.3)
    player.down("TAB")  # the map
    player.wait(0.3)


def kernels_of_the_game():
    """Return every kernel of the renderer and the simulation, whether or not this tour meets it."""
    modules = [module for name, module in sys.modules.items() if name.startswith(("bamf.render", "bamf.sim"))]
    found = ((module, each) for module in modules for each in vars(module).values() if isinstance(each, Dispatcher))
    return [
        each for module, each in found if isinstance(each._cache, KernelCache) and each.__module__ == module.__name__
    ]


if __name__ == "__main__":
    tour_the_menus()
    tour_play()
    print(late)
