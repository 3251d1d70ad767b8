"""Choose a back end and open a renderer. Back ends are imported only then, since numba and moderngl load slowly."""

from collections.abc import Callable, Collection
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

from bamf.lighting.errors import BackendError, SceneError
from bamf.lighting.gl import forks  # noqa: F401 (Importing it registers its hook before any fork.)

if TYPE_CHECKING:
    from bamf.lighting.renderer import Renderer

BACKENDS = ("auto", "gl", "cpu")
MAX_SIDE = 16_000
MAX_TEXELS = 8192 * 8192

_Opened = TypeVar("_Opened")


def open_renderer(backend: str = "auto", size: Collection[float] = (1280, 720), context: Any = None) -> "Renderer":
    """Open a renderer for buffers of `size` texels. It needs no window.

    The back end "auto" is "gl" on a graphics card, and otherwise "cpu". Given a `moderngl.Context`, it is "gl" in that
    context, whose state is put back after each call.
    """
    texels = checked_size(size)
    if context is not None:
        if backend not in ("auto", "gl"):
            raise BackendError(f'the back end {backend!r} cannot render in a context; use "gl", or give no context')
        from bamf.lighting.gl.borrowed import BorrowedGpu
        from bamf.lighting.gl.renderer import GlRenderer

        return GlRenderer(texels, BorrowedGpu(context))

    def on_gl(allow_software: bool) -> "Renderer":
        from bamf.lighting.gl.context import headless_gpu
        from bamf.lighting.gl.renderer import GlRenderer

        return GlRenderer(texels, headless_gpu(allow_software=allow_software))

    def on_cpu() -> "Renderer":
        from bamf.lighting.cpu.renderer import CpuRenderer

        return CpuRenderer(texels)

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


def checked_size(size: Collection[float]) -> tuple[int, int]:
    """Return a buffer's size as two ints, or raise a SceneError that says what is wrong with it."""
    if not hasattr(size, "__len__") or len(size) != 2 or not all(map(_is_count, size)):
        raise SceneError(f"the buffer's size is {size!r}; give (width, height) as whole numbers from 1 up")
    width, height = map(int, size)
    if max(width, height) > MAX_SIDE or width * height > MAX_TEXELS:
        limit = f"{MAX_SIDE:,} texels a side and {MAX_TEXELS:,} in all"
        raise SceneError(f"a buffer of {width:,} x {height:,} is over the limit of {limit}; make it smaller")
    return width, height


def _is_count(number: Any) -> bool:
    """Return whether something is a whole number from 1 up. In a `pygame.Vector2` that is a float."""
    return isinstance(number, Real) and number % 1 == 0 and not number < 1
