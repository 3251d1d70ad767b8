"""The lighting's own cases. Each frame's time covers making its `Scene` and finishing the drawing."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from bamf.bench.accuracy import Sample
from bamf.bench.scenes import VIEW, Layout, house, rubble
from bamf.bench.timing import Timing, time_frames
from bamf.lighting import Lamp, Light, Rect, Sky, Sun
from bamf.lighting.renderer import Renderer

SIZE = 1280, 720
_PAN_SPEED, _PAN_LENGTH = 3, 320  # pixels a frame, which is the thief's run; and how far before it turns back


class Case(NamedTuple):
    name: str
    cached: bool
    frame: Callable[[int], tuple[Layout, Rect]]


def uncached(name: str, layout: Layout) -> Case:
    return Case(name, False, lambda frame: (layout.at_frame(frame), VIEW))


def lit_by(*lights: Light) -> Layout:
    return Layout(house().solids, list(lights))


def cases() -> list[Case]:
    everything = lit_by(*house().lights, Sun(50, 4, intensity=0.3), Sky(intensity=0.3))

    def panned(frame: int) -> Rect:
        return VIEW._replace(x=abs(frame * _PAN_SPEED % (2 * _PAN_LENGTH) - _PAN_LENGTH) - _PAN_LENGTH // 2)

    return [
        uncached("hard lamps", house(size=0)),
        uncached("soft lamps", house()),
        uncached("soft lamps, rubble", rubble()),
        uncached("sun", lit_by(Sun(50, 4))),
        uncached("sky", lit_by(Sky())),
        uncached("sight", lit_by(Lamp(500, 350, 1500, 0, falloff="banded"))),
        Case("all lights, still", True, lambda _: (everything, VIEW)),
        Case("all lights, panning", True, lambda frame: (everything, panned(frame))),
        Case(
            "all lights, one moving", True, lambda n: (everything.at_frame(n, solids_move=False, moving_lamps=1), VIEW)
        ),
    ]


def run_case(renderer: Renderer, case: Case, seconds: float) -> tuple[Timing, Sample]:
    drawn = [case.frame(0)]

    def draw(frame: tuple[Layout, Rect]) -> None:
        layout, view = drawn[0] = frame
        renderer.render(layout.scene(), view)
        renderer.finish()

    renderer.clear_cache()
    timing = time_frames(draw, map(case.frame, count()), seconds)
    layout, view = drawn[0]
    return timing, Sample(renderer.render(layout.scene(), view).to_array(), view, *layout)
