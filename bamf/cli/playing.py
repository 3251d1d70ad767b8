"""The commands for people who play."""

import json
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from bamf.cli.common import Backend, LevelName, WindowBackendOption, busy, check_output, reporting
from bamf.textfile import read_text, replacing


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
        launch.from_the_title(backend)


def play(
    level: LevelName,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the run as a replay on closing.")] = None,
    mode: Annotated[Failure | None, typer.Option(help="What a death costs. [default: as in Settings]")] = None,
    backend: WindowBackendOption = None,
) -> None:
    """Play one level. Saving its file shows the change at once."""
    from bamf.app.watched import WatchedLevel
    from bamf.level import find_level

    with reporting():
        path = find_level(level)
        source = WatchedLevel(path)
        if record:
            check_output(record, path)
        from bamf.app import launch
        from bamf.sim.run import Mode

        launch.play(source, backend, Mode(mode) if mode else None, record)


def replay(
    level: LevelName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay file.")],
    trace: Annotated[bool, typer.Option("--trace", help="Print the state after each tick as a line of JSON.")] = False,
    no_guards: Annotated[bool, typer.Option("--no-guards", help="Take out the guards and the cameras.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Show it in a window.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE.gif", help="Film it.")] = None,
    start: Annotated[float, typer.Option("--from", min=0, max=86_400, metavar="SECONDS", help="Film from here.")] = 0,
    end: Annotated[float, typer.Option("--to", min=0, max=86_400, metavar="SECONDS", help="Film to here.")] = 86_400,
    backend: WindowBackendOption = None,
) -> None:
    """Run a replay, and say how it ends."""
    if output and output.suffix.lower() != ".gif":
        raise typer.BadParameter("the file's name must end in .gif", param_hint="-o")
    if not start < end or ((start, end) != (0, 86_400) and not output):
        raise typer.BadParameter("these cut a film; give -o, and --from before --to", param_hint="--from and --to")
    from bamf.level import find_level, load_level
    from bamf.level.files import retired_levels
    from bamf.sim import playback
    from bamf.sim.replay import parse_replay
    from bamf.sim.stage import Stage

    def warn(*messages: str) -> None:
        for message in messages:
            typer.echo(f"{file}: warning: {message}", err=True)

    with reporting():
        loaded, recorded = load_level(level), parse_replay(read_text(file), str(file))
        if output:
            check_output(output, file)
        for earlier in (load_level(path) for name, path in retired_levels().items() if name.startswith(f"{level}-")):
            if recorded.digests.get("level") == playback.setting_digests(earlier)["level"]:
                loaded = earlier
        warn(*playback.mismatches(recorded, playback.setting_digests(loaded)))
        stage = Stage(loaded.without_guards() if no_guards else loaded)
        if watch:
            from bamf.app import launch

            launch.watch(stage.level, read_text(find_level(level)), recorded, backend)
        # A recording's missed clicks are part of the run. In a hand-written replay they are mistakes.
        quiet = trace or bool(recorded.digests)
        for state in playback.play_back(stage, recorded, lambda message: None if quiet else warn(message)):
            if trace:
                print(json.dumps(playback.trace_line(state)))
        if not no_guards:
            warn(*playback.mismatches(recorded, playback.outcome_digest(state)))
        if not trace:
            print(playback.summary(stage, state))
        if output:
            from bamf.app.film import LONGEST, film

            first, last = round(start * 60), min(state.tick, round(end * 60))
            if last - first > LONGEST:
                raise OSError("the run is over the limit of 3 minutes for a film; cut it with --from and --to")
            if first >= last:
                raise OSError(f"the run is over after {last / 60:.2f} s; give an earlier --from")
            with busy("Filming"), replacing(output) as gif:
                film(stage, recorded._replace(length=last), backend or Backend.AUTO, gif, first)
