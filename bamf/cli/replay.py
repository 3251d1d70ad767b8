"""`bamf replay` runs a replay, and can trace it, show it in a window, film it or take a still of it."""

import json
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.cli.options import BackendChoice, WindowBackendOption
from bamf.cli.output_files import check_output
from bamf.cli.reporting import report_errors, spinner
from bamf.textfile import atomic_write

if TYPE_CHECKING:
    from bamf.level import Level
    from bamf.replay.format import Replay
    from bamf.sim.runtime import LevelRuntime
    from bamf.sim.state import State


_DAY = 86_400  # seconds, which is the longest that a replay can be


def replay(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="[LEVEL] FILE", help="A level and a replay. A recording by itself runs on its own level."
        ),
    ],
    trace: Annotated[bool, typer.Option("--trace", help="Print the state after each tick as a line of JSON.")] = False,
    no_guards: Annotated[bool, typer.Option("--no-guards", help="Take out the guards and the cameras.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Show it in a window.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a film (.gif) or a still (.png)."),
    ] = None,
    start: Annotated[
        float | None,
        typer.Option("--from", min=0, max=_DAY, metavar="SECONDS", help="Film from here, or take the still here."),
    ] = None,
    end: Annotated[float | None, typer.Option("--to", min=0, max=_DAY, metavar="SECONDS", help="Film to here.")] = None,
    backend: WindowBackendOption = None,
) -> None:
    """Run a replay, and say how it ends and who saw the thief."""
    _check_usage(names, output, start, end)
    from bamf.level.files import file_in_pack
    from bamf.replay.format import read_replay
    from bamf.replay.playback import playback_warnings, summary
    from bamf.saves.migration import upgrade_recording
    from bamf.sim.runtime import LevelRuntime

    file = file_in_pack(names[-1]) or Path(names[-1])
    level_name = names[0] if len(names) == 2 else None
    with report_errors():
        recorded = upgrade_recording(read_replay(file))
        level_file, level = _level_for(recorded, file, level_name)
        if output:
            check_output(output, level_file, level, file)
        runtime = LevelRuntime(level.without_guards() if no_guards else level)
        if watch:
            from bamf.app import launch

            launch.watch(runtime.level, recorded, backend)
        last_state, sightings = _simulate(runtime, recorded, file, trace)
        for message in playback_warnings(recorded, level, None if no_guards else last_state):
            _warn(file, message)
        if not trace:
            print(summary(runtime, last_state), *sightings, sep="\n")
        if output and _is_still(output):
            tick = _tick_of_still(start or 0, last_state.tick)
            _write_still(runtime, recorded, tick, backend or BackendChoice.AUTO, output)
        elif output:
            ticks = _ticks_to_film(start or 0, end or _DAY, last_state.tick)
            _film(runtime, recorded, ticks, backend or BackendChoice.AUTO, output)


def _is_still(output: Path) -> bool:
    return output.suffix.lower() == ".png"


def _check_usage(names: list[str], output: Path | None, start: float | None, end: float | None) -> None:
    file = Path(names[-1])
    is_a_level = file.suffix == ".bamf" or (len(names) == 1 and not file.suffix and not file.exists())
    if len(names) > 2 or is_a_level:
        raise typer.BadParameter("give a level and then a replay's file, or a recording's file by itself")
    if output and output.suffix.lower() not in (".gif", ".png"):
        raise typer.BadParameter("the file's name must end in .gif for a film, or .png for a still", param_hint="-o")
    if not output and (start, end) != (None, None):
        raise typer.BadParameter("these choose a part of a film or a still; give -o", param_hint="--from and --to")
    if output and _is_still(output) and end is not None:
        raise typer.BadParameter("a still is one moment; choose it with --from", param_hint="--to")
    if not (start or 0) < (math.inf if end is None else end):  # This is also true of NaN.
        raise typer.BadParameter("give numbers of seconds, with --from before --to", param_hint="--from and --to")


def _level_for(replay: "Replay", file: Path, name: str | None) -> tuple[Path, "Level"]:
    """Return the level to run on, and the file that holds it.

    That is the named level, or the recording's copy if none is named or if it is another version of a shipped one.
    """
    from bamf.level.files import find_level, level_id, load_level
    from bamf.level.parser.parse import parse_stored_level

    if name is not None:
        path = find_level(name)
        level = load_level(path)
        is_other_version = level_id(path) == replay.shipped_name and level.fingerprint != replay.digests.get("level")
        if not (is_other_version and replay.level_text):
            return path, level
    if not replay.level_text:
        raise OSError(f"{file} does not carry its level; name one, as in: bamf replay LEVEL {file}")
    return file, parse_stored_level(replay.level_text, f"the level in {file}", file.parent)


def _simulate(runtime: "LevelRuntime", replay: "Replay", file: Path, trace: bool) -> tuple["State", list[str]]:
    """Run the replay, and return the last state and a line for each sighting. With `trace`, print each tick as JSON."""
    from bamf.replay.playback import play_with_events
    from bamf.replay.sightings import SightingLog
    from bamf.replay.trace import trace_line

    def on_refused_teleport(message: str) -> None:
        # A recording's missed clicks are part of the run. In a hand-written replay they are mistakes.
        if not (trace or replay.digests):
            _warn(file, message)

    sightings = SightingLog(runtime.level)
    for state, events in play_with_events(runtime, replay, on_refused_teleport):
        sightings.add(state, events)
        if trace:
            print(json.dumps(trace_line(state, events)))
    return state, sightings.lines


def _tick_of_still(seconds: float, last_tick: int) -> int:
    """Turn `--from` into a number of ticks. Raise OSError if the run is over by then."""
    from bamf.sim import tuning

    if tuning.ticks(seconds) > last_tick:
        raise _too_late(last_tick)
    return tuning.ticks(seconds)


def _too_late(last_tick: int) -> OSError:
    from bamf.sim import tuning

    return OSError(f"the run is over after {last_tick / tuning.TICKS_PER_SECOND:.2f} s; give an earlier --from")


def _write_still(runtime: "LevelRuntime", replay: "Replay", tick: int, backend: BackendChoice, output: Path) -> None:
    from bamf.app.export.stills import stills

    with spinner("Rendering"), atomic_write(output) as png:
        [picture] = stills(runtime, replay, [tick], backend)
        picture.save(png, "PNG")


def _ticks_to_film(start: float, end: float, last_tick: int) -> range:
    """Turn `--from` and `--to` into ticks of the run. Raise OSError if there are none, or too many."""
    from bamf.app.export.gif import MAX_TICKS
    from bamf.sim import tuning

    ticks = range(tuning.ticks(start), min(last_tick, tuning.ticks(end)))
    if len(ticks) > MAX_TICKS:
        raise OSError("the run is over the limit of 3 minutes for a film; cut it with --from and --to")
    if ticks.start >= last_tick:
        raise _too_late(last_tick)
    if not ticks:
        raise OSError("there is less than one tick between --from and --to; give a later --to, or a .png for a still")
    return ticks


def _film(runtime: "LevelRuntime", replay: "Replay", ticks: range, backend: BackendChoice, output: Path) -> None:
    from bamf.app.export.gif import write_gif

    with spinner("Filming"), atomic_write(output) as gif:
        write_gif(runtime, replay._replace(length=ticks.stop), backend, gif, ticks.start)


def _warn(file: Path, message: str) -> None:
    typer.echo(f"{file}: warning: {message}", err=True)
