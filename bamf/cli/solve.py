"""`bamf solve` searches for a replay that wins a level."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.cli.options import LevelName
from bamf.cli.output_files import check_output
from bamf.cli.reporting import print_problems, report_errors, spinner
from bamf.textfile import atomic_write

if TYPE_CHECKING:
    from bamf.analysis.solver.budget import Budget


def solve(
    level: LevelName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The replay to write.")],
    unseen: Annotated[bool, typer.Option("--unseen", help="Leave the guards in, and alert none of them.")] = False,
    seconds: Annotated[
        float | None,
        typer.Option(min=0, max=86_400, help="How long to search before giving up: 30, or 120 with --unseen."),
    ] = None,
) -> None:
    """Prove that a level can be won, by finding a replay that wins it with the guards taken out, or unseen."""
    from bamf.level import find_level, load_level
    from bamf.replay.format import format_replay

    if seconds is None:
        seconds = 120 if unseen else 30
    with report_errors():
        loaded = load_level(level)
        check_output(output, find_level(level), loaded)
        from bamf.analysis.proof import prove_unseen, prove_without_guards

        with watched_budget(seconds) as budget:
            replay, problems = (prove_unseen if unseen else prove_without_guards)(loaded, budget)
        if not replay:
            print_problems(level, problems)
            raise typer.Exit(1)
        with atomic_write(output) as file:
            file.write(format_replay(replay).encode())
    won, options = ("Won unseen", "--watch") if unseen else ("Won", "--no-guards --watch")
    typer.echo(f"{won} in {replay.length / 60:.1f} s of play. See it: bamf replay {level} {output} {options}")


@contextmanager
def watched_budget(seconds: float) -> Iterator["Budget"]:
    """Yield a budget for the solver, whose progress shows beside a spinner."""
    from bamf.analysis.solver.budget import Budget

    with spinner("Searching") as set_text:
        yield Budget(seconds, lambda progress: set_text(progress.describe()))
