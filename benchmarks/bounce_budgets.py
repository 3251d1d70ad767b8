"""What bounced light adds to a picture on the CPU, and to the guards' reading in a tick."""

import statistics
import time
from functools import partial

from bamf.bench.bounce import BOUNCE, changes
from bamf.bench.lighting import SIZE
from bamf.bench.timing import milliseconds
from bamf.level import parse_level
from bamf.lighting import Lamp, Scene, open_renderer
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

_FRAMES, _TICKS = 80, 600
_ROOM = """
    ################
    #......*........
    #...............
    #.....###.......
    ................
    ................
"""


def pictures() -> str:
    """Report the median time of each kind of change to the house, with bounce and without, taking turns."""
    lines = []
    with open_renderer("cpu", SIZE) as bounced, open_renderer("cpu", SIZE) as direct:
        for name, scene_at in changes().items():
            times: list[list[float]] = [[], []]
            for frame in range(_FRAMES):
                for renderer, bounce, own in zip((bounced, direct), (BOUNCE, None), times, strict=True):
                    if name == "cold" or not frame:
                        renderer.clear_cache()
                    own.append(milliseconds(partial(renderer.render, Scene(*scene_at(frame), bounce=bounce))))
            with_bounce, without = map(statistics.median, times)
            lines.append(f"{name} adds {with_bounce - without:.1f} ms to {without:.1f}")
    return "; ".join(lines)


def _reading_ms(setting: str) -> tuple[float, float]:
    """Return the median and 99th percentile of the CPU time to read a running thief, with four torches about him."""
    rows = [f"{row * 63}#" for row in _ROOM.split()] * 63 + ["#" * 1009]
    rows[-2] = "#@" + rows[-2][2:]
    runtime = LevelRuntime(parse_level("\n".join(["bamf 1", setting, "[map]", *rows])))
    fixed, costs = runtime.fixed_scene(first_state(runtime)), []
    for tick in range(_TICKS):
        x, y = 400 + tick / 8, 185
        scene = fixed.with_lamps([Lamp(x + 5 * i - 7.3, y - 0.3, cone=40, direction=80) for i in range(4)])
        start = time.process_time()
        runtime.probe.light_at(scene, [(x, y + 0.3 * i) for i in range(-2, 3)])
        costs.append(1000 * (time.process_time() - start))
    return statistics.median(costs), statistics.quantiles(costs, n=100)[-1]


def ticks() -> str:
    (median, p99), (plain, plain_p99) = _reading_ms("bounce:"), _reading_ms("")
    return f"among 3,969 lamps a reading takes {median:.2f} ms (p99 {p99:.2f}), against {plain:.2f} ({plain_p99:.2f})"
