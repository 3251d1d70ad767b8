"""The commands for people who play."""

import json
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.cli.common import Backend, LevelName, WindowBackendOption, busy, check_output, reporting
from bamf.textfile import atomic_write

if TYPE_CHECKING:
    from bamf.level import Level
    from bamf.replay.format import Replay


class Failure(StrEnum):
    CHECKPOINTS = auto()
    REWIND = auto()
    IRONMAN = auto()


def title(context: typer.Context, backend: WindowBackendOption = None) -> None:
    """Bamf, a stealth platformer with an unlimited teleport. With no command, play from the title screen."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"backend": backend.value}} if backend else None
        return
    from bamf.app import launch

    with reporting():
        launch.play_from_title(backend)


def play(
    level: LevelName,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the run as a replay on closing.")] = None,
    mode: Annotated[Failure | None, typer.Option(help="What a death costs. [default: as in Settings]")] = None,
    backend: WindowBackendOption = None,
) -> None:
    """Play one level. Saving its file shows the change at once."""
    from bamf.app.hot_reload import WatchedLevel
    from bamf.level import find_level

    with reporting():
        path = find_level(level)
        source = WatchedLevel(path)
        if record:
            check_output(record, path, source.level)
        from bamf.app import launch
        from bamf.replay.timeline import RetryMode

        launch.play(source, backend, RetryMode(mode) if mode else None, record)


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
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE.gif", help="Film it.")] = None,
    start: Annotated[float, typer.Option("--from", min=0, max=86_400, metavar="SECONDS", help="Film from here.")] = 0,
    end: Annotated[float, typer.Option("--to", min=0, max=86_400, metavar="SECONDS", help="Film to here.")] = 86_400,
    backend: WindowBackendOption = None,
) -> None:
    """Run a replay, and say how it ends."""
    if len(names) > 2 or (len(names) == 1 and (Path(names[0]).suffix == ".bamf" or not Path(names[0]).exists())):
        raise typer.BadParameter("give a level and a replay's file, or a recording's file by itself")
    if output and output.suffix.lower() != ".gif":
        raise typer.BadParameter("the file's name must end in .gif", param_hint="-o")
    if not start < end or ((start, end) != (0, 86_400) and not output):
        raise typer.BadParameter("these cut a film; give -o, and --from before --to", param_hint="--from and --to")
    from bamf.replay import playback
    from bamf.replay.format import read_replay
    from bamf.replay.trace import trace_line
    from bamf.saves.migration import upgrade_recording
    from bamf.sim.runtime import LevelRuntime

    file = Path(names[-1])

    def warn(*messages: str) -> None:
        for message in messages:
            typer.echo(f"{file}: warning: {message}", err=True)

    with reporting():
        recorded = upgrade_recording(read_replay(file))
        level_file, loaded = _level_for(recorded, file, names[0] if names[1:] else None)
        if output:
            check_output(output, level_file, loaded, file)
        runtime = LevelRuntime(loaded.without_guards() if no_guards else loaded)
        if watch:
            from bamf.app import launch

            launch.watch(runtime.level, recorded, backend)
        # A recording's missed clicks are part of the run. In a hand-written replay they are mistakes.
        quiet = trace or bool(recorded.digests)
        for state, events in playback.play_with_events(
            runtime, recorded, lambda message: None if quiet else warn(message)
        ):
            if trace:
                print(json.dumps(trace_line(state, events)))
        warn(*playback.playback_warnings(recorded, loaded, None if no_guards else state))
        if not trace:
            print(playback.summary(runtime, state))
        if output:
            from bamf.app.gif_export import MAX_TICKS, write_gif

            first, last = round(start * 60), min(state.tick, round(end * 60))
            if last - first > MAX_TICKS:
                raise OSError("the run is over the limit of 3 minutes for a film; cut it with --from and --to")
            if first >= last:
                raise OSError(f"the run is over after {last / 60:.2f} s; give an earlier --from")
            with busy("Filming"), atomic_write(output) as gif:
                write_gif(runtime, recorded._replace(length=last), backend or Backend.AUTO, gif, first)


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
