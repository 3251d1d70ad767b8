"""`bamf play` plays one level."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from bamf.cli.options import LevelName, WindowBackendOption
from bamf.cli.output_files import check_output
from bamf.cli.reporting import report_errors


class ModeChoice(StrEnum):
    """These are the values of `--mode`. They repeat `RetryMode`, which is too slow to import for `--help`."""

    CHECKPOINTS = auto()
    REWIND = auto()
    IRONMAN = auto()


def play(
    level: LevelName,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the run as a replay on closing.")] = None,
    mode: Annotated[ModeChoice | None, typer.Option(help="What a death costs. [default: as in Settings]")] = None,
    backend: WindowBackendOption = None,
) -> None:
    """Play one level. Saving its file shows the change at once."""
    from bamf.app.hot_reload import WatchedLevel
    from bamf.level import find_level

    with report_errors():
        path = find_level(level)
        source = WatchedLevel(path)
        if record:
            check_output(record, path, source.level)
        from bamf.app import launch
        from bamf.replay.timeline import RetryMode

        launch.play(source, backend, RetryMode(mode) if mode else None, record)
