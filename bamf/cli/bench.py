"""`bamf bench` runs the benchmark."""

from typing import Annotated

import typer

from bamf.cli.options import BackendChoice
from bamf.cli.reporting import report_errors


def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
    backend: Annotated[
        BackendChoice, typer.Option(help="Which to time: auto is every one that works here.")
    ] = BackendChoice.AUTO,
    seconds: Annotated[float, typer.Option(min=0, max=600, help="About how long to time each row.")] = 1.0,
) -> None:
    """Time the lighting and whole frames with no window, and measure the lighting's error."""
    from bamf.bench.report import run_and_report

    with report_errors():
        run_and_report(backend, seconds, as_json)
