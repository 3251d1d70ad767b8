"""Choose a back end and open a renderer. Back ends are imported only then, since numba and moderngl load slowly."""

from collections.abc import Callable
from numbers import Integral
from typing import TYPE_CHECKING, TypeVar

from bamf.lighting.errors import BackendError, SceneError
from bamf.lighting.gl import forks  # noqa: F401 (Importing it registers its hook before any fork.)

if TYPE_CHECKING:
    from bamf.lighting.renderer import Renderer

BACKENDS = ("auto", "gl", "cpu")
MAX_SIDE = 16_000
MAX_TEXELS = 8192 * 8192

_Opened = TypeVar("_Opened")


def open_renderer(backend: str = "auto", size: tuple[int, int] = (1280, 720)) -> "Renderer":
    """Open a renderer for buffers of `size` texels. It needs no window.

    The back end "auto" is "gl" on a graphics card, and otherwise "cpu".
    """
    size = checked_size(size)

    def on_gl(allow_software: bool) -> "Renderer":
        from bamf.lighting.gl.context import headless_gpu
        from bamf.lighting.gl.renderer import GlRenderer

        return GlRenderer(size, headless_gpu(allow_software=allow_software))

    def on_cpu() -> "Renderer":
        from bamf.lighting.cpu.renderer import CpuRenderer

        return CpuRenderer(size)

    return on_backend(backend, on_gl, on_cpu)


def on_backend(
    backend: str,
    on_gl: Callable[[bool], _Opened],
    on_cpu: Callable[[], _Opened],
    falling_back: Callable[[BackendError], None] = lambda _: None,
) -> _Opened:
    """Call `on_gl` or `on_cpu`, as `backend` asks, and return the result.

    `on_gl` is told whether software GL will do, which is slower than the CPU back end. If "auto" cannot have GL,
    `falling_back` is told why.
    """
    if backend not in BACKENDS:
        raise BackendError(f"there is no back end {backend!r}; use one of: {', '.join(BACKENDS)}")
    if backend != "cpu":
        try:
            return on_gl(backend == "gl")
        except BackendError as error:
            if backend == "gl":
                raise
            falling_back(error)
    return on_cpu()


def checked_size(size: tuple[int, int]) -> tuple[int, int]:
    """Return a buffer's size as two ints, or raise a SceneError that says what is wrong with it."""
    if not hasattr(size, "__len__") or len(size) != 2 or not all(isinstance(n, Integral) and n > 0 for n in size):
        raise SceneError(f"the buffer's size is {size!r}; give (width, height) as whole numbers from 1 up")
    width, height = map(int, size)
    if max(width, height) > MAX_SIDE or width * height > MAX_TEXELS:
        limit = f"{MAX_SIDE:,} texels a side and {MAX_TEXELS:,} in all"
        raise SceneError(f"a buffer of {width:,} x {height:,} is over the limit of {limit}; make it smaller")
    return width, height
