"""`bamf check` lists the errors and warnings in levels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.cli.options import Seconds
from bamf.cli.pack import expand_packs
from bamf.cli.reporting import print_problems
from bamf.cli.solve import watched_budget
from bamf.textfile import BadFileError, Problem

if TYPE_CHECKING:
    from bamf.level import Level
    from bamf.replay.format import Replay


def check(
    levels: Annotated[list[str], typer.Argument(metavar="LEVEL...", help="Files or names of levels, or packs.")],
    deep: Annotated[bool, typer.Option("--deep", help="Also prove a win with the guards in.")] = False,
    seconds: Seconds = 30,
) -> None:
    """List every error and warning in some levels."""
    from bamf.analysis.checks import check_level
    from bamf.level import find_level, load_level
    from bamf.sim.runtime import LevelRuntime

    names, failed = expand_packs(levels)
    for name in names:
        try:
            level = load_level(name)
            problems = check_level(LevelRuntime(level))
            if deep and level.exits:
                problems += _deep_problems(level, find_level(name), seconds)
        except BadFileError as error:
            problems = error.problems
        if print_problems(name, problems):
            failed = True
        else:
            typer.echo(f"{name}: ok")
    raise typer.Exit(int(failed))


def _deep_problems(level: "Level", path: Path, seconds: float) -> list[Problem]:
    from bamf.analysis.deep_checks import check_deeply

    replay = _replay_beside(path)
    with watched_budget(seconds) as budget:
        return check_deeply(level, replay, budget)


def _replay_beside(level: Path) -> "Replay | None":
    """Return the replay that has a level's name. One that cannot be read is warned of, and proves nothing."""
    from bamf.archive import find_file
    from bamf.level.files import level_name
    from bamf.replay.format import read_replay

    path = level.with_name(f"{level_name(level.name)}.replay")
    try:
        found = find_file(path.parent, path.name)
        return read_replay(found) if found else None
    except BadFileError as error:
        problems = error.problems
    except OSError as error:
        problems = [Problem(1, 1, f"cannot read the file ({error.strerror})")]
    print_problems(str(path), [each._replace(severity="warning") for each in problems])
    return None
