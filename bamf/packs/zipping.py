"""Writes a pack as a zip that holds its levels, their proofs and the files that they name, and nothing else."""

import re
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path

from bamf.archive import (
    MAX_ZIP_BYTES,
    TOO_LARGE,
    display_name,
    find_file,
    folded,
    is_system_file,
    list_files,
    open_file,
)
from bamf.level import Level
from bamf.level.manifest import MANIFEST, VERSION_LINE
from bamf.packs.pack import Pack, check_pixels, refusal
from bamf.textfile import atomic_write, quote


def is_proof_of(level: str, file: str) -> bool:
    """Return whether a file is `NAME.replay`, or `NAME.ROUTE.replay`, for the level with this name."""
    return bool(re.fullmatch(rf"{re.escape(folded(level))}(\.[^./]+)?\.replay", folded(file)))


def files_to_pack(pack: Pack, levels: Iterable[Level]) -> dict[str, Path]:
    """Return the files that belong in a pack's zip, in order, by their names in it.

    `levels` are the pack's own, parsed. Raise `BadFileError` if the zip could not be opened again.
    """
    present = sorted(list_files(pack.folder))
    paths = [*filter(None, [pack.manifest, pack.cover])]
    for (name, path), level in zip(pack.levels.items(), levels, strict=True):
        paths += [path, *(_proof(pack, file) for file in present if is_proof_of(name, file)), *level.files]
    files = {path.relative_to(pack.folder).as_posix(): path for path in paths}
    by_folded_name: dict[str, str] = {}
    for name in files:
        if any(map(is_system_file, name.split("/"))):
            raise refusal(pack.folder, f"{quote(name)} is a hidden file; rename it")
        if (other := by_folded_name.setdefault(folded(name), name)) != name:
            raise refusal(pack.folder, f"{quote(name)} and {quote(other)} are one name on Windows; rename one")
    if sum(path.stat().st_size for path in files.values()) > MAX_ZIP_BYTES:
        raise refusal(pack.folder, TOO_LARGE)
    check_pixels(pack.folder, files.values())
    return files


def write_zip(pack: Pack, files: dict[str, Path], output: Path) -> None:
    """Write the zip. The same files give the same bytes, since it holds no dates."""
    with atomic_write(output) as file, zipfile.ZipFile(file, "w") as archive:
        if not pack.manifest:  # This keeps the title when the zip is renamed.
            archive.writestr(_member(MANIFEST), f"{VERSION_LINE}\ntitle: {pack.title}\n")
        for name, path in files.items():
            with open_file(path) as source, archive.open(_member(name), "w") as target:
                shutil.copyfileobj(source, target)


def _proof(pack: Pack, name: str) -> Path:
    try:
        if path := find_file(pack.folder, name):
            return path
    except PermissionError:
        pass
    raise refusal(pack.folder, f"{quote(name)} is not a file inside the folder; put a copy in its place")


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(display_name(name))
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
    return member
