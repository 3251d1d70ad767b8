"""`bamf pack` zips a folder of levels to hand to others."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.archive import display_name, folded
from bamf.cli.reporting import print_problems, report_errors
from bamf.textfile import BadFileError, Problem

if TYPE_CHECKING:
    from bamf.level import Level


def pack(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A folder of levels, with or without a pack.txt.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="NAME.zip", help="The zip to write.")],
) -> None:
    """Zip a folder's levels, in order, with their proofs and the pictures that they name."""
    if output.suffix.lower() != ".zip":
        raise typer.BadParameter("the file's name must end in .zip", param_hint="-o")
    from bamf.cli.output_files import check_writable
    from bamf.level import load_level
    from bamf.level.files import find_pack
    from bamf.packs.pack import read_pack
    from bamf.packs.zipping import files_to_pack, write_zip

    with report_errors():
        if not folder.exists():
            folder = find_pack(str(folder)) or folder
        if not folder.is_dir():
            raise OSError(f"{folder} is not a folder; name the folder that holds the levels")
        source, levels = read_pack(folder), []
        failed = print_problems(source.source, list(source.problems))
        for path in source.levels.values():
            try:
                levels.append(load_level(path))
            except BadFileError as error:
                failed |= print_problems(str(path), error.problems)
        if failed:
            raise OSError(f"{output} was not written; mend the errors above")
        files = files_to_pack(source, levels)
        check_writable(output, *files.values())
        write_zip(source, files, output)
    by_folded_name = {folded(name): path for name, path in files.items()}
    for number, (name, level) in enumerate(zip(source.levels, levels, strict=True), 1):
        proof = by_folded_name.get(folded(f"{name}.replay"))
        note = ""
        if not proof:
            note = "  (no replay beside it)"
        elif not _check_proof(level, proof):
            note = "  (its replay does not win)"
        typer.echo(f"{number:3}. {display_name(name)}{note}")
    typed = f'"{output}"' if " " in str(output) else output
    typer.echo(f"Wrote {output}. Try: bamf check --deep {typed}, or: bamf play {typed}")


def _check_proof(level: "Level", path: Path) -> bool:
    """Return whether a replay wins its level, and print a warning if it does not."""
    from bamf.analysis.solver.search import last_state
    from bamf.replay.format import read_replay
    from bamf.replay.playback import summary
    from bamf.sim.runtime import LevelRuntime

    try:
        runtime = LevelRuntime(level)
        end = last_state(runtime, read_replay(path), must_stop=lambda: False)
        fault = f"this does not win its level ({summary(runtime, end)}); prove the level again, and pack it again"
        problems = [] if end.won else [Problem(1, 1, fault)]
    except BadFileError as error:
        problems = error.problems
    print_problems(str(path), [each._replace(severity="warning") for each in problems])
    return not problems


def expand_packs(names: list[str]) -> tuple[list[str], bool]:
    """Replace each pack by its levels, and print the pack's own problems. Also return whether any was an error."""
    from bamf.level.files import find_pack
    from bamf.packs import open_pack

    levels, failed = [], False
    for name in names:
        if not (path := find_pack(name)):
            levels.append(name)
            continue
        try:
            opened = open_pack(path)
        except BadFileError as error:
            failed |= print_problems(error.source, error.problems)
        else:
            failed |= print_problems(opened.source, list(opened.problems))
            levels += map(str, opened.levels.values())
    return levels, failed
