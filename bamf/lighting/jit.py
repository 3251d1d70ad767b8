"""How Bamf compiles its kernels, and the two helpers that calling them takes.

Kernels use no `fastmath`, so the guards' light readings have the same bits on every machine.
They allocate nothing: the caller passes room, which spares every array access its reference counting.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Single = np.float32
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Records = NDArray[Any]
Record = Any

OUT_OF_ROOM = -1

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _cache_folder() -> str:
    """Numba misses a change to a callee in another file, so each version of the kernels gets its own folder."""
    package = Path(__file__).parents[1]
    sources = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    digest = hashlib.sha256(b"".join(source for source in sources if b"lighting.jit" in source))
    digest.update(b"checked" if numba.config.BOUNDSCHECK else b"")
    return str(Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("bamf"), digest.hexdigest()[:16]))


_CACHE_FOLDER = _cache_folder()
_OPTIONS = {"error_model": "numpy", "_nrt": False}


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It runs without the GIL, and is cached on disk where that is possible."""
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
    try:
        return cast(_Function, numba.njit(function, nogil=True, cache=True, **_OPTIONS))
    except RuntimeError:  # Nowhere is writable.
        return cast(_Function, numba.njit(function, nogil=True, **_OPTIONS))
    finally:
        numba.config.CACHE_DIR = users_folder


def helper(function: _Function) -> _Function:
    """Compile a function that only kernels call, into their bodies."""
    return cast(_Function, numba.njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS))


def record(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


def doubled(array: Records) -> Records:
    """More room for a kernel that ran out."""
    return np.empty((2 * len(array), *array.shape[1:]), array.dtype)
