"""The budgets of the simulation: a tick as guards are added, rewinding, retrying and the solver."""

import statistics
import time
import tracemalloc
from functools import partial

from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.search import solve
from bamf.bench.timing import Timing, milliseconds
from bamf.replay.timeline import RetryMode, Run
from bamf.sim import tuning
from bamf.sim.guards.ai import start_investigating
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command
from benchmarks.courses import course
from benchmarks.towns import town


def _run(guards: int, mode: RetryMode = RetryMode.CHECKPOINTS, kind: str = "guard") -> Run:
    return Run(LevelRuntime(town(512, 256, guards, kind)), mode)


def _tick_ms(guards: int, searching: bool, kind: str) -> float:
    run = _run(guards, kind=kind)
    if searching:
        hunters = (
            start_investigating(guard, AlertState.SEARCHING, (guard.x + tuning.length(15), guard.centre[1]))
            for guard in run.state.guards
        )
        run.state = run.state._replace(guards=tuple(hunters))
    return Timing.of([milliseconds(partial(run.advance, Command())) for _ in range(600)][1:]).mean_ms


def guards() -> str:
    rows = (0, "guard", "guards"), (50, "guard", "guards"), (500, "guard", "guards"), (50, "sentry", "sentries")
    return "; ".join(
        f"{count} {name} {_tick_ms(count, False, kind):.2f} ms on patrol, "
        f"{_tick_ms(count, True, kind):.2f} ms all searching"
        for count, kind, name in rows
    )


def rewind() -> str:
    run, held = _run(50, RetryMode.REWIND), []
    tracemalloc.start()
    for _ in range(3):
        for _ in range(tuning.ticks(150)):
            run.advance(Command())
        held.append(tracemalloc.get_traced_memory()[0] / 2**20)
    tracemalloc.stop()
    worst = max(milliseconds(partial(run.rewind, 2)) for _ in range(300))
    return (
        "with 50 guards, {:.1f}, {:.1f} and {:.1f} MB after 2.5, 5 and 7.5 minutes; worst step back {:.0f} ms".format(
            *held, worst
        )
    )


def retry() -> str:
    run = _run(50)
    for _ in range(tuning.ticks(30)):
        run.advance(Command())
    return f"{milliseconds(run.retry):.0f} ms with 50 guards, back to tick {run.state.tick}"


def solving() -> str:
    """Time the solver on courses from seeds that it was never run on while it was written."""
    solve(course(0, width=40), Budget(30))
    seconds = []
    for level in map(course, range(1000, 1040)):
        start = time.perf_counter()
        if solve(level, Budget(30)).replay:
            seconds.append(time.perf_counter() - start)
    quick = sum(each <= 10 for each in seconds)
    times = f"median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s"
    return f"{len(seconds)} of 40 courses of 400 x 40 solved, {quick} within 10 s; {times}"
