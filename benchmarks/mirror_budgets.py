"""What sight by way of mirrors adds to the simulation and to a frame."""

import statistics
import time
from contextlib import closing

from bamf.bench.frames import Playthrough
from bamf.geometry import TILE
from bamf.level import parse_level
from bamf.render.screenshot import open_compositor
from bamf.replay.format import parse_replay
from bamf.sim.guards.perception import perceive
from bamf.sim.light import scene_of
from bamf.sim.player.teleport import destination
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command
from bamf.sim.step import act, unlit_first_state

_TICKS = 300
_GALLERY = """
    #####mmmmmm#########
    ....*..............#
    ............zz.....#
    ............zz..+..#
    ....................
    ....................
    .........G..........
"""


def _hall(kind: str, width: int) -> LevelRuntime:
    """Return a lit hall with 50 guards on patrol and 64 cells of `kind` overhead. The thief is walled in under it."""
    rows = [["."] * width for _ in range(6)] + [["#"] * width] + [["."] * width for _ in range(2)] + [["#"] * width]
    for index in range(64):
        rows[index % 2 * 2][index * width // 64] = "zy"[index // 2 % 2]
    for index in range(50):
        rows[5][2 + index * (width - 4) // 50] = "GH"[index % 2]
    rows[5][0], rows[5][-1], rows[8][width // 2] = "1", "2", "@"
    legend = f"z = {kind.format(60)}\ny = {kind.format(-60)}\nG = guard patrol=1,2\nH = guard patrol=2,1\n"
    text = "\n".join(map("".join, rows))
    return LevelRuntime(parse_level(f"bamf 1\n[map]\n{text}\n[legend]\n{legend}1 = marker\n2 = marker"))


def _costs_ms(runtime: LevelRuntime) -> tuple[float, float]:
    """Return the CPU time of a tick without its lighting, and of judging a click that every mirror must refuse."""
    state = unlit_first_state(runtime)._replace(light=1000)
    scene, terrain = scene_of(runtime, state), runtime.terrain(state.devices)
    start = time.process_time()
    for _ in range(_TICKS):
        state = perceive(runtime, act(runtime, state, Command(), []), scene, [])
    middle = time.process_time()
    for tick in range(_TICKS):
        destination(state.thief, (state.thief.x + tick * TILE // 20, 4 * TILE), terrain)
    return (middle - start) * 1000 / _TICKS, (time.process_time() - middle) * 1000 / _TICKS


def mirrors() -> str:
    """Compare 64 reflectors with 64 cells of glass, spread along a level and then crowded round the thief."""
    lines = []
    for width in (512, 64):
        (tick, click), (plain, _) = (_costs_ms(_hall(kind, width)) for kind in ("reflector angle={}", "glass"))
        lines.append(f"in {width} tiles, {tick:.2f} ms a tick against {plain:.2f}, and {click:.2f} ms a click")
    return f"64 mirrors and 50 guards {'; '.join(lines)}"


def _frame_ms(legend: str, floors: int, rooms: int) -> float:
    """Return the median CPU time of a frame at 720p, as the thief runs along the top floor of a block of galleries."""
    rows = [f"#{row * rooms}#" for row in _GALLERY.split()] * floors + ["#" * (20 * rooms + 2)]
    rows[6] = "#.@" + rows[6][3:].replace("G", ".")
    level = parse_level("\n".join(["bamf 1", "ambient: intensity=0.1", "[map]", *rows, "[legend]", legend]))
    with closing(open_compositor("cpu", (1280, 720))) as compositor:
        game, costs = Playthrough(level, parse_replay("bamf-replay 1\n0 +right\n120 end"), compositor), []
        for command in game.commands():
            start = time.process_time()
            game.frame(command)
            costs.append(time.process_time() - start)
    return 1000 * statistics.median(costs)


def mirror_frames() -> str:
    """Compare galleries that have a guard, mesh, a mirror and a reflector in each with the same without mirrors."""
    lines = []
    for floors, rooms in ((3, 3), (8, 10)):
        legends = "m = mirror\nz = reflector angle=45", "m = wall\nz = glass"
        mirrored, plain = (_frame_ms(legend, floors, rooms) for legend in legends)
        lines.append(f"{mirrored:.1f} ms against {plain:.1f} in {floors * rooms} galleries")
    return f"a frame with mirrors takes {', and '.join(lines)}"
