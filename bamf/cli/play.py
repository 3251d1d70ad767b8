"""`bamf play` plays a pack or one level."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from bamf.cli.edit import edit_from_title
from bamf.cli.options import WindowBackendOption
from bamf.cli.output_files import check_output
from bamf.cli.reporting import report_errors


class ModeChoice(StrEnum):
    """These are the values of `--mode`. They repeat `RetryMode`, which is too slow to import for `--help`."""

    CHECKPOINTS = auto()
    REWIND = auto()
    IRONMAN = auto()


def play(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level's file or name, or a pack's folder or zip.")],
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the run as a replay on closing.")] = None,
    mode: Annotated[ModeChoice | None, typer.Option(help="What a death costs. [default: as in Settings]")] = None,
    backend: WindowBackendOption = None,
) -> None:
    """Play a pack, or one level. Saving a level's file shows the change at once."""
    from bamf.app.hot_reload import WatchedLevel
    from bamf.level.files import find_level, find_pack
    from bamf.packs import open_pack

    with report_errors():
        pack = None if record else find_pack(level)  # A recording is of one level, which `find_level` asks for.
        if pack:
            open_pack(pack)  # A bad pack is reported before any window opens.
        else:
            source = WatchedLevel(find_level(level))
            if record:
                check_output(record, source.path, source.level)
        from bamf.app import launch
        from bamf.replay.timeline import RetryMode

        retry_mode = RetryMode(mode) if mode else None
        if pack:
            launch.play_from_title(backend, retry_mode, pack, edit_from_title)
        else:
            launch.play(source, backend, retry_mode, record)
