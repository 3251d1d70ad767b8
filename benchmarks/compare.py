"""Compare Bamf with other engines in one run: `python -m benchmarks.compare [--light2d] [--picture FILE]`."""

from pathlib import Path
from typing import Annotated

import matplotlib.pyplot as plt
import typer

from bamf.bench.lighting import lit_by
from bamf.bench.scenes import house, rubble
from bamf.lighting import Sky, Sun
from benchmarks.engines import CPU, GL, GODOT, LIGHT2D, PLAIN, Measurement, measure

# Each scene comes with the engine that its ratios are against.
_SCENES = {
    "soft lamps": (house(), GODOT),
    "soft lamps, rubble": (rubble(), GODOT),
    "hard lamps": (house(size=0), GODOT),
    "sky": (lit_by(Sky()), PLAIN),
    "sky, rubble": (rubble()._replace(lights=[Sky()]), PLAIN),
    "sun": (lit_by(Sun(50, 4)), PLAIN),
}
_DETAIL = slice(290, 480), slice(380, 650)  # the rows and columns of the close-up


def main(
    light2d: Annotated[bool, typer.Option(help="Include pygame-light2d, which takes minutes.")] = False,
    picture: Annotated[Path | None, typer.Option(help="Write the soft lamps side by side.")] = None,
) -> None:
    print("| Scene | Engine | Median ms | Times faster | Mean error | 99% error |\n|---|---|--:|--:|--:|--:|")
    devices: dict[str, str] = {}
    for name, (scene, baseline) in _SCENES.items():
        headline = name == "soft lamps"
        engines = dict.fromkeys([CPU, GL, baseline, PLAIN, *([LIGHT2D] if light2d and headline else [])])
        results = {engine: result for engine in engines if (result := measure(engine, scene))}
        for engine, result in results.items():
            ratio = f"{results[baseline].median_ms / result.median_ms:.3g}" if baseline in results else ""
            mean, p99 = result.error()
            print(f"| {name} | {engine} | {result.median_ms:,.1f} | {ratio} | {mean:.2f} | {p99:.1f} |", flush=True)
            devices[engine] = result.device
        if picture and headline:
            _draw_side_by_side(results, picture)
    print("", *(f"{engine}: {device}" for engine, device in devices.items()), sep="\n")


def _draw_side_by_side(results: dict[str, Measurement], path: Path) -> None:
    figure, axes = plt.subplots(2, len(results), figsize=(3.2 * len(results), 4.6), squeeze=False, layout="constrained")
    for (whole, detail), (engine, result) in zip(axes.T, results.items(), strict=True):
        whole.set_title(f"{engine}: {result.median_ms:,.0f} ms")
        for axis, pixels in ((whole, result.picture), (detail, result.picture[_DETAIL])):
            axis.imshow(pixels.clip(0, 1))
            axis.axis("off")
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    typer.run(main)
