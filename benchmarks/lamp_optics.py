"""What mirrors and glass add to the cost of lamps on the CPU: `python -m benchmarks.lamp_optics`.

Each case takes turns with the same scene without them. Times are the processor's, summed over the threads.
"""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from statistics import median

from bamf.bench.lighting import SIZE
from bamf.bench.scenes import VIEW, BenchScene, house
from bamf.lighting import Glass, Lamp, Mirror, Rect, Scene, open_renderer

_FRAMES = 30


def _cases() -> Iterator[tuple[str, BenchScene, Sequence[Glass], Sequence[Mirror]]]:
    rng, lit = random.Random(1), house()
    places = [(rng.uniform(0, VIEW.w), rng.uniform(0, VIEW.h)) for _ in range(16)]
    mirrors = [Mirror(x, y, x + 50, y + rng.choice([-50, 0, 50])) for x, y in places]
    window = [Glass(Rect(500, 7 * i, 6, 7), (rng.random(), rng.random(), rng.random())) for i in range(100)]
    yield (
        "32 lamps, a slanted mirror and a pane out of reach",
        lit,
        [Glass(Rect(-900, 0, 9, 9))],
        [Mirror(-900, 0, -950, 50)],
    )
    yield "32 lamps, one slanted mirror", lit, [], [Mirror(600, 300, 650, 350)]
    yield "32 lamps, 16 mirrors", lit, [], mirrors
    yield "32 lamps, a window of 100 panes", lit, window, []
    yield "one large lamp, a window of 100 panes", BenchScene([], [Lamp(380, 360, 900, 8)]), window, []
    yield "a line of sight, 16 mirrors", BenchScene(lit.solids, [Lamp(640, 330, 1e5, 0, falloff="banded")]), [], mirrors


def _compare(use: Callable[[Scene], object], plain: BenchScene, optics: Scene) -> str:
    times: tuple[list[float], list[float]] = [], []
    for frame in range(_FRAMES):
        lights = plain.at_frame(frame, solids_move=False).lights
        for spent, more in zip(times, (Scene(), optics), strict=True):
            start = time.process_time()
            use(Scene(optics.solids, lights, more.glass, more.mirrors))
            spent.append((time.process_time() - start) * 1000)
    without, with_them = map(median, times)
    return f"{without:.2f} to {with_them:.2f} ms, {with_them / without:.2f}x"


def main() -> None:
    points = [(100 * i, 60 * i) for i in range(1, 11)]
    with open_renderer("cpu", SIZE) as renderer, open_renderer("cpu", SIZE) as other:

        def draw(scene: Scene) -> None:
            (other if scene.mirrors or scene.glass else renderer).render(scene, VIEW)

        for name, plain, glass, mirrors in _cases():
            optics = Scene(plain.solids, (), glass, mirrors)
            drawn, read = _compare(draw, plain, optics), _compare(lambda scene: scene.light_at(points), plain, optics)
            print(f"{name}: moving at 720p, {drawn}; ten points, {read}", flush=True)


if __name__ == "__main__":
    main()
