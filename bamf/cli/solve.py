"""`bamf solve` searches for a replay that wins a level."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.cli.options import LevelName, Seconds
from bamf.cli.output_files import check_output
from bamf.cli.reporting import print_problems, report_errors, spinner
from bamf.textfile import atomic_write

if TYPE_CHECKING:
    from bamf.analysis.solver.search import SolveResult
    from bamf.level import Level


def solve(
    level: LevelName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The replay to write.")],
    seconds: Seconds = 30,
) -> None:
    """Prove that a level can be won, guards aside, by finding a replay that wins it."""
    from bamf.level import find_level, load_level
    from bamf.replay.format import format_replay

    with report_errors():
        loaded = load_level(level)
        check_output(output, find_level(level), loaded)
        from bamf.analysis.solver.problems import failure_problems

        result = run_solver(loaded, seconds)
        if not result.replay:
            print_problems(level, failure_problems(loaded, result))
            raise typer.Exit(1)
        with atomic_write(output) as file:
            file.write(format_replay(result.replay).encode())
    typer.echo(
        f"Won in {result.replay.length / 60:.1f} s of play. See it: bamf replay {level} {output} --no-guards --watch"
    )


def run_solver(level: "Level", seconds: float) -> "SolveResult":
    """Search for a winning route, with a spinner that shows the progress."""
    from bamf.analysis.solver import search
    from bamf.analysis.solver.budget import Budget

    with spinner("Searching") as set_text:
        return search.solve(level, Budget(seconds, lambda progress: set_text(progress.describe())))
