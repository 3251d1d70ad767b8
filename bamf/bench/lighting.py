"""The benchmark of the lighting alone. Each frame's time covers making its `Scene` and finishing the drawing."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from bamf.bench.accuracy import AccuracySample
from bamf.bench.bounce import BounceSample, BounceScene, changes
from bamf.bench.optics import OpticsScene, church, glazed_house, house_with_cellar, mirrored_house
from bamf.bench.scenes import SHAPES, VIEW, BenchScene, house, rubble, shaped_rubble
from bamf.bench.timing import Timing, time_frames
from bamf.lighting import Ambient, Lamp, Light, Rect, Sky, Sun
from bamf.lighting.renderer import Renderer

SIZE = 1280, 720
_PAN_SPEED = 3  # pixels a frame, which is how fast the thief runs
_PAN_LENGTH = 320  # pixels before the view turns back

_Frame = tuple[BenchScene | OpticsScene | BounceScene, Rect]


class BenchCase(NamedTuple):
    """One row of the benchmark. `frame` gives the scene and the view for a frame's number."""

    name: str
    cached: bool
    frame: Callable[[int], _Frame]
    is_cold: bool = False  # whether the cache is emptied before each frame


def uncached(name: str, scene: BenchScene | OpticsScene) -> BenchCase:
    """Return a case in which every lamp and solid moves on every frame."""
    return BenchCase(name, False, lambda frame: (scene.at_frame(frame), VIEW))


def bounced(change: str, scene_at: Callable[[int], BenchScene]) -> BenchCase:
    is_cold = change == "cold"
    return BenchCase(f"bounce, {change}", not is_cold, lambda frame: (BounceScene(*scene_at(frame)), VIEW), is_cold)


def lit_by(*lights: Light) -> BenchScene:
    """Return the house's solids with these lights."""
    return BenchScene(house().solids, list(lights))


def cases() -> list[BenchCase]:
    house_lamps, daylight = house().lights, (Sun(50, 4, intensity=0.3), Sky(intensity=0.3))
    everything = lit_by(*house_lamps, *daylight)

    def panned(frame: int) -> Rect:
        return VIEW._replace(x=abs(frame * _PAN_SPEED % (2 * _PAN_LENGTH) - _PAN_LENGTH) - _PAN_LENGTH // 2)

    def flickering(frame: int) -> BenchScene:
        lamps = [lamp._replace(intensity=0.4 + (frame + i) % 5 / 50) for i, lamp in enumerate(house_lamps)]
        return BenchScene(everything.solids, [*lamps, *daylight])

    def fading(frame: int) -> BenchScene:
        return BenchScene(everything.solids, [*everything.lights, Ambient(intensity=frame % 100 / 1000)])

    return [
        uncached("hard lamps", house(size=0)),
        uncached("soft lamps", house()),
        uncached("soft lamps, rubble", rubble()),
        *(uncached(f"soft lamps, {kind}", shaped_rubble(kind)) for kind in ("triangles", "circles", "segments")),
        uncached("sun, all shapes", BenchScene(shaped_rubble(*SHAPES).solids, [Sun(50, 4)])),
        uncached("sun", lit_by(Sun(50, 4))),
        uncached("sky", lit_by(Sky())),
        uncached("sight", lit_by(Lamp(500, 350, 1500, 0, falloff="banded"))),
        uncached("soft lamps, 27 panes", glazed_house(*house_lamps)),
        uncached("sun, 100 panes", church(Sun(60, 4))),
        uncached("sky, 100 panes", church(Sky())),
        uncached("soft lamps, 16 mirrors", mirrored_house(*house_lamps)),
        uncached("sun, 16 mirrors", mirrored_house(Sun(50, 4, intensity=0.5))),
        uncached("all lights, no mirrors", house_with_cellar(*everything.lights, mirrors=0)),
        uncached("all lights, 16 unlit mirrors", house_with_cellar(*everything.lights, mirrors=16)),
        BenchCase("all lights, still", True, lambda _: (everything, VIEW)),
        BenchCase("all lights, panning", True, lambda frame: (everything, panned(frame))),
        BenchCase(
            "all lights, one moving", True, lambda n: (everything.at_frame(n, solids_move=False, moving_lamps=1), VIEW)
        ),
        BenchCase("all lights, flickering", True, lambda frame: (flickering(frame), VIEW)),
        BenchCase("all lights, fading", True, lambda frame: (fading(frame), VIEW)),
        *(bounced(change, scene_at) for change, scene_at in changes().items()),
    ]


def run_case(renderer: Renderer, case: BenchCase, seconds: float) -> tuple[Timing, AccuracySample]:
    """Time a case for about `seconds`, and sample the light of its last frame."""
    drawn = [case.frame(0)]

    def draw(frame: _Frame) -> None:
        scene, view = drawn[0] = frame
        if case.is_cold:
            renderer.clear_cache()
        renderer.render(scene.build(), view)
        renderer.finish()

    renderer.clear_cache()
    timing = time_frames(draw, map(case.frame, count()), seconds)
    scene, view = drawn[0]
    if isinstance(scene, BounceScene):
        first = case.frame(0)[0]  # The rows share their first frames, and so one slow path tracing.
        return timing, BounceSample(renderer.render(first.build(), view).to_array(), first.solids, first.lights)
    return timing, AccuracySample(renderer.render(scene.build(), view).to_array(), view, *scene)
