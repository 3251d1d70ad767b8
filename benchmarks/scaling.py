"""Plot the cost of a frame against lamps, solids and resolution: `python -m benchmarks.scaling FILE.png`."""

from pathlib import Path

import matplotlib.pyplot as plt
import typer

from bamf.bench.scenes import house
from benchmarks.engines import CPU, GL, GODOT, PLAIN, measure

_SIZE = 1280, 720
# Each sweep changes one thing in the scene of 32 soft lamps and 256 solids at 720p.
_SWEEPS = {
    "lamps": {count: (house(lamps=count), _SIZE) for count in (1, 4, 16, 64, 256, 1024)},
    "solids": {count: (house(solids=count), _SIZE) for count in (16, 64, 256, 1024, 4096, 16384)},
    "rows of texels": {rows: (house(), (rows * 16 // 9, rows)) for rows in (360, 720, 1080, 2160)},
}


def main(picture: Path) -> None:
    figure, axes = plt.subplots(1, len(_SWEEPS), figsize=(13, 4.2), sharey=True, layout="constrained")
    for axis, (quantity, sweep) in zip(axes, _SWEEPS.items(), strict=True):
        for engine in (PLAIN, GODOT, GL, CPU):
            results = {x: measure(engine, scene, size, brief=True) for x, (scene, size) in sweep.items()}
            times = {x: result.median_ms for x, result in results.items() if result}
            print(f"{quantity}, {engine}:", *(f"{x}: {ms:.1f}" for x, ms in times.items()), sep="  ", flush=True)
            axis.loglog(list(times), list(times.values()), marker="o", label=engine)
        axis.set_xticks(list(sweep), [f"{x:,}" for x in sweep])
        axis.set_xticks([], minor=True)
        axis.set_xlabel(quantity)
        axis.grid(alpha=0.3)
    axes[0].set_ylabel("median ms a frame, nothing cached")
    axes[0].legend()
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    typer.run(main)
