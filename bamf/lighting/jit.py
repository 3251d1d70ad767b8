"""The decorators that compile Bamf's kernels with numba, and the array types that kernels take.

Kernels use no `fastmath`, so the guards' light readings have the same bits on every machine.

Kernels allocate nothing, which spares every array access its reference counting. The caller passes the output and
scratch arrays. A kernel that fills one returns BUFFER_FULL, and the caller tries again with a larger array.

Numba drops the dead side of `if argument is not None` before it compiles. Kernels take None for the shapes of a scene
of plain rectangles, which so pays nothing for the other shapes, in time or in compiling.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

try:
    import numba
    from numba.core import event
except Exception as error:  # A broken llvmlite raises OSError, and a mismatched numpy almost anything.
    _cause = f"{type(error).__name__}: {' '.join(str(error).split())}"
    raise ImportError(f"numba cannot be loaded ({_cause}); reinstall numba, llvmlite and numpy") from error

from bamf.lighting.kernel_cache import KernelCache

if numba.config.DISABLE_JIT:
    raise ImportError("Bamf's kernels use SIMD and cannot run as plain Python; unset NUMBA_DISABLE_JIT")

Floats = NDArray[np.float64]
Single = np.float32
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Records = NDArray[Any]  # an array of structs, whose dtype comes from `record`
Record = Any

BUFFER_FULL = -1

_Function = TypeVar("_Function", bound=Callable[..., Any])

# `_nrt` is private, so pyproject.toml allows only releases of numba that have been tried.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It runs without the GIL, and is cached on disk where that is possible."""
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    compiled._cache = KernelCache(function)
    return cast(_Function, compiled)


def helper(function: _Function) -> _Function:
    """Compile a function that only kernels call. It is inlined into them."""
    compiled = numba.njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    # Numba would compile it again for each constant that it is given, although inlining folds constants anyway.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda types, named: resolve(tuple(map(numba.types.unliteral, types)), named)
    return cast(_Function, compiled)


@contextmanager
def before_each_pass(check: Callable[[], None]) -> Iterator[None]:
    """Call `check` before each of the compiler's many passes, on any thread. It can stop the compiler by raising.

    A kernel that is loaded from the cache has no passes.
    """

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            check()

        def on_end(self, _: object) -> None: ...

    with event.install_listener("numba:run_pass", Listener()):
        yield


def thread_count() -> int:
    """Return how many threads kernels may use, which `NUMBA_NUM_THREADS` limits."""
    return int(numba.config.NUMBA_NUM_THREADS)


def record(**fields: Any) -> np.dtype[Any]:
    """Return the numpy dtype of a C-like struct with these fields."""
    return np.dtype(list(fields.items()), align=True)


def doubled(array: Records) -> Records:
    """Return an uninitialised array that is twice as long, for a kernel that returned BUFFER_FULL."""
    return np.empty((2 * len(array), *array.shape[1:]), array.dtype)
