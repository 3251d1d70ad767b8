"""`bamf check` lists the errors and warnings in levels."""

from typing import Annotated

import typer

from bamf.cli.options import Seconds
from bamf.cli.pack import expand_packs
from bamf.cli.reporting import print_problems
from bamf.cli.solve import run_solver
from bamf.textfile import BadFileError


def check(
    levels: Annotated[list[str], typer.Argument(metavar="LEVEL...", help="Files or names of levels, or packs.")],
    deep: Annotated[bool, typer.Option("--deep", help="Also search for a winning route.")] = False,
    seconds: Seconds = 30,
) -> None:
    """List every error and warning in some levels."""
    from bamf.analysis.checks import check_level
    from bamf.level import load_level
    from bamf.sim.runtime import LevelRuntime

    names, failed = expand_packs(levels)
    for name in names:
        try:
            level = load_level(name)
            problems = check_level(LevelRuntime(level))
            if deep and level.exits:
                from bamf.analysis.solver.budget import Budget
                from bamf.analysis.solver.problems import carrier_problems, solver_problems, stage_problems

                result = run_solver(level, seconds)
                problems += solver_problems(level, result, Budget(seconds))
                if result.replay:
                    for search_again in (stage_problems, carrier_problems):
                        problems += search_again(level, lambda changed: run_solver(changed, seconds))
        except BadFileError as error:
            problems = error.problems
        if print_problems(name, problems):
            failed = True
        else:
            typer.echo(f"{name}: ok")
    raise typer.Exit(int(failed))
