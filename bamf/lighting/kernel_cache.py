"""The disk cache of compiled kernels. Whatever happens to the cache, the only cost is compiling again.

Numba's own cache misses a change to a callee in another file, runs damaged machine code and raises on a full disk. Here
each kernel and signature has one file, which starts with a checksum and is named by a hash of all its inputs.
"""

import gc
import hashlib
import pickle
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import numpy as np
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_MAX_UNUSED_AGE = 30 * 24 * 3600  # seconds
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^ *(?:from (bamf[\w.]*) import (\([^)]*\)|.*)|import (bamf[\w.]*))", re.MULTILINE)


class KernelCache(NullCache):  # type: ignore[misc]
    """The cache of one kernel, with the methods that numba's dispatcher calls."""

    has_failed_to_save = False  # whether the disk has refused any kernel of this process

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name, self._module, self._version = function.__name__, function.__module__, _version_of(function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Return the compiled kernel for these argument types, or None if its file is missing or damaged."""
        context.refresh()
        if self._version is None:
            return None
        path = self._path(signature, context.codegen())
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        if hashlib.sha256(payload).digest() != checksum:
            return None
        with suppress(OSError):
            path.touch()  # This marks it as still in use.
        (_, _, (_, bitcode)), *_ = parts = pickle.loads(payload)
        compiled = CompileResult._rebuild(context, *parts)
        _free_intermediate_code(compiled.library, bitcode)
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Store a compiled kernel, unless the disk refuses it."""
        # Compiling can leave cycles that hold the call's arguments, and a pygame surface is locked while it has a view.
        gc.collect()
        # Dynamic globals are addresses that are good only in this process.
        if self._version is None or compiled.library.has_dynamic_globals:
            return
        path, payload = self._path(signature, compiled.codegen), dumps(compiled._reduce())
        # A write that is cut short, or that races another, fails its checksum.
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(hashlib.sha256(payload).digest() + payload)
        except OSError:
            KernelCache.has_failed_to_save = True

    def _path(self, signature: Any, codegen: Any) -> Path:
        tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
        key = self._module, self._version, signature, tools, codegen.magic_tuple(), bool(numba.config.BOUNDSCHECK)
        return _folder() / f"{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}.nbc"


def _free_intermediate_code(library: Any, bitcode: bytes) -> None:
    """Keep a loaded kernel's LLVM code packed. Only compiling a kernel that calls it needs that, and it is large."""
    library._shared_module.close()
    library._shared_module, library._get_module_for_linking = None, partial(llvmlite.binding.parse_bitcode, bitcode)


def _version_of(function: Callable[..., Any]) -> str | None:
    """Return a text that changes whenever the kernel's code may have, or None if there is no way to tell."""
    with suppress(OSError):
        if getattr(sys, "frozen", False):  # Tools such as PyInstaller put the code in the program, with no sources.
            program = Path(sys.executable).stat()
            return f"{program.st_size} {program.st_mtime_ns}"
        return _source_digest(Path(function.__code__.co_filename))
    return None


@cache
def _source_digest(path: Path) -> str:
    """Hash a module and every module of Bamf that it imports, directly or not."""
    found, waiting = {path}, [path]
    while waiting:
        new = _read(waiting.pop())[1] - found
        found |= new
        waiting += new
    return hashlib.sha256(b"".join(_read(source)[0] for source in sorted(found))).hexdigest()


@cache
def _read(path: Path) -> tuple[bytes, frozenset[Path]]:
    """Return a module's hash, and the files of the modules of Bamf that it imports."""
    text = path.read_text("utf-8")
    modules = []
    for package, names, module in _IMPORT.findall(text):
        modules += [package or module, *(f"{package}.{name}" for name in re.findall(r"\w+", names) if name.islower())]
    stems = [_SOURCE_ROOT.joinpath(*module.split(".")) for module in modules]
    files = (file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py"))
    return hashlib.sha256(text.encode()).digest(), frozenset(filter(Path.is_file, files))


@cache
def _folder() -> Path:
    """Return the cache's folder, after removing what no version of Bamf has used for a month."""
    root = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("bamf"))
    folder, too_old = root / "bamf-kernels", time.time() - _MAX_UNUSED_AGE
    with suppress(OSError):
        for path in folder.glob("*.nbc"):
            if path.stat().st_mtime < too_old:
                path.unlink()
    with suppress(OSError):
        _remove_version_folders(root, too_old)
    return folder


def _remove_version_folders(root: Path, too_old: float) -> None:
    """Remove the unused folders that Bamf 0.2 made for each version of its kernels.

    The root may be shared with other programs, so a folder is recognised by a file that only Bamf 0.2 wrote.
    """
    for folder in {index.parents[1] for index in root.glob("[0-9a-f]" * 16 + "/lighting_*/tree._fill_tree-*.nbi")}:
        if all(max(file.stat().st_atime, file.stat().st_mtime) < too_old for file in folder.glob("*/*")):
            shutil.rmtree(folder)
