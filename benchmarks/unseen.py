"""Measure `bamf solve --unseen` on levels and on generated courses: `python -m benchmarks.unseen --help`.

The limits are in CPU time, so that a busy machine changes only the wall time.
"""

import statistics
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from bamf.analysis.proof import prove_unseen
from bamf.analysis.solver.budget import Budget
from bamf.data import LEVELS
from bamf.level import Level, load_level
from benchmarks.guarded_courses import guarded_course

app = typer.Typer(add_completion=False)


@app.command()
def levels(folder: Annotated[Path, typer.Argument()] = LEVELS, seconds: float = 120) -> None:
    """Solve each level in a folder that has guards."""
    loaded = ((path.stem, load_level(path)) for path in sorted(folder.glob("*.bamf")))
    _measure(((name, level) for name, level in loaded if level.guards), seconds)


@app.command()
def courses(first: int = 5000, count: int = 40, seconds: float = 30) -> None:
    """Solve generated courses. The solver was tuned on seeds below 2,000, and on none from there up."""
    _measure(((f"seed {seed}", guarded_course(seed)) for seed in range(first, first + count)), seconds)


def _measure(named_levels: Iterable[tuple[str, Level]], seconds: float) -> None:
    prove_unseen(guarded_course(0, rooms=1), Budget(seconds))  # This loads the kernels.
    solved, tried = [], 0
    for name, level in named_levels:
        cpu, wall = time.process_time(), time.perf_counter()
        replay = prove_unseen(level, Budget(seconds, clock=time.process_time)).replay
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        tried += 1
        solved += [cpu] if replay else []
        outcome = f"won in {replay.length / 60:.0f} s of play" if replay else "not solved"
        print(f"{name}: {outcome}; {cpu:.1f} s of CPU time, {wall:.1f} s of wall time", flush=True)
    times = f"; median {statistics.median(solved):.1f} s, worst {max(solved):.1f} s of CPU time" if solved else ""
    print(f"{len(solved)} of {tried} won unseen within {seconds:g} s{times}")


if __name__ == "__main__":
    app()
