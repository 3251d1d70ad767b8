"""The checks that `bamf check` makes of bells, reserves and the lockdown's wiring."""

from collections.abc import Iterator

from bamf.geometry import Cell
from bamf.level import Level
from bamf.level.parser.sections import read_sections
from bamf.sim.guard_types import GUARD_TYPES
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import Errors, Problem


def check_bells(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the bells that nobody can ring, and those that have no lockdown to advance."""
    level = runtime.level
    for bell, rope in zip(level.bells, runtime.bell_ropes, strict=True):
        if not _can_be_rung(runtime, rope):
            yield bell.cell, "no sentry can walk to this bell; join it to a sentry's post by floor, steps or ladders"
        if not level.lockdown:
            yield bell.cell, "this bell has no lockdown to advance; add a line such as lockdown: first=a above the map"


def check_reserves(runtime: LevelRuntime) -> Iterator[tuple[Cell, str]]:
    """Find the reserves whom nothing switches, and the guards who are switched though they are already on duty."""
    level = runtime.level
    wired = set[str]().union(
        *level.lockdown, *(each.wires for each in level.switches), *(each.wires for each in level.objectives)
    )
    for spawn in level.guards:
        if not spawn.on and spawn.glyph not in wired:
            yield (
                spawn.cell,
                f"nothing switches this reserve on; wire him, as in lockdown: first={spawn.glyph}",
            )
        elif spawn.on and spawn.glyph in wired:
            yield spawn.cell, f"this {spawn.kind} is on duty already, so switching him does nothing; give him on=no"


def lockdown_problems(runtime: LevelRuntime) -> list[Problem]:
    """Return the warnings about the `lockdown` setting itself."""
    return warnings_at_lockdown(runtime.level, list(_lockdown_faults(runtime)))


def warnings_at_lockdown(level: Level, messages: list[str]) -> list[Problem]:
    """Return warnings that point at the line of the `lockdown` setting."""
    if not messages:
        return []
    line = read_sections(level.text, Errors("")).settings["lockdown"].line
    return [Problem(line, 1, message, "warning") for message in messages]


def _lockdown_faults(runtime: LevelRuntime) -> Iterator[str]:
    level = runtime.level
    if not level.lockdown:
        return
    if not level.cameras and not any(_can_be_rung(runtime, rope) for rope in runtime.bell_ropes):
        yield "nothing can advance the lockdown; add a camera, or a bell that a sentry can walk to"
    if not any(level.lockdown):
        yield "the lockdown switches nothing; name what a stage works, as in first=a"


def _can_be_rung(runtime: LevelRuntime, rope: Cell) -> bool:
    """Return whether some guard who runs for bells, on duty or in reserve, can walk to a bell's rope."""
    return any(
        GUARD_TYPES[spawn.kind].run_speed and runtime.pathfinders[spawn.kind].joins(post, rope)
        for spawn, post in zip(runtime.level.guards, runtime.posts, strict=True)
    )
