"""Thin wrappers over moderngl: a context that owns its resources, render targets and shader passes."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from threading import Lock
from typing import Any, TypeVar

import moderngl
from numpy.typing import NDArray

from bamf.data import SHADERS
from bamf.lighting.errors import BackendError
from bamf.lighting.gl import forks

_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "gdi generic", "basic render")
# Drivers have a fast path for clearing a whole target. In software it is about this many times as fast for each texel.
_WHOLE_CLEAR_SPEED_UP = 8
_CREATING = Lock()
_Resource = TypeVar("_Resource")
_Result = TypeVar("_Result")


class Gpu:
    """A GL context, and the resources that one user has made in it. All GL work goes through `call`.

    A window's context is current on the window's thread. A headless one lives on a `thread` of its own: a thread has
    one current context, and sharing it with the user's own window would silently spoil both.
    """

    def __init__(self, gl: moderngl.Context, thread: ThreadPoolExecutor | None = None, *, allow_software: bool) -> None:
        self.gl, self._thread, self._owns_thread = gl, thread, True
        self._resources: list[Any] = []
        forks.note_use()
        info = self.call(lambda: gl.info)
        self.name, self.largest_texture = str(info["GL_RENDERER"]), int(info["GL_MAX_TEXTURE_SIZE"])
        self.is_software = any(word in self.name.lower() for word in _SOFTWARE)
        if self.is_software and not allow_software:
            self.release()
            raise BackendError(f"the only OpenGL here is in software ({self.name})")

    def call(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        """Call `work` on the thread where the context is current, and return its result."""
        _refuse_after_fork()
        return self._thread.submit(work, *arguments).result() if self._thread else work(*arguments)

    def share(self) -> "Gpu":
        """Return another handle on the same context, whose resources are released apart from this one's."""
        other = copy(self)
        other._resources, other._owns_thread = [], False
        return other

    def keep(self, resource: _Resource) -> _Resource:
        """Register a resource for `release` to free, and return it."""
        self._resources.append(resource)
        return resource

    def discard(self, *resources: Any) -> None:
        """Free those of the resources that have been registered. Use it on the context's own thread."""
        for resource in resources:
            if resource in self._resources:
                self._resources.remove(resource)
                resource.release()

    def release(self) -> None:
        """Free the resources, and also the context if it is headless and this handle made it."""
        if forks.forked_after_use():  # The context is the parent's to release.
            return
        resources, self._resources = self._resources, []
        self.call(lambda: [resource.release() for resource in reversed(resources)])
        if self._thread and self._owns_thread:
            self.call(self.gl.__exit__, None, None, None)  # A context that is still current is not freed.
            self.call(self.gl.release)
            self._thread.shutdown()

    def texture(self, size: tuple[int, int], dtype: str, components: int = 4) -> moderngl.Texture:
        if max(size) > self.largest_texture:
            raise BackendError(f"{self.name} holds at most {self.largest_texture:,} texels a side; use a smaller size")
        texture = self.keep(self.gl.texture(size, components, dtype=dtype))
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture


class RenderTarget:
    """A texture with a framebuffer for drawing into it. The default format is 16-bit normalised RGBA."""

    def __init__(self, gpu: Gpu, size: tuple[int, int], dtype: str = "nu2", *, has_depth: bool = False) -> None:
        self._gpu, self.size = gpu, size
        self.texture = gpu.texture(size, dtype)
        depth = gpu.keep(gpu.gl.depth_renderbuffer(size)) if has_depth else None
        self.framebuffer = gpu.keep(gpu.gl.framebuffer(self.texture, depth))

    def release(self) -> None:
        """Free the target now, ahead of the other resources of its `Gpu`."""
        self._gpu.discard(self.framebuffer, self.framebuffer.depth_attachment, self.texture)

    def use(self, size: tuple[int, int] | None = None, *, clear: bool = False) -> None:
        """Bind the target, with a viewport of that size in its top left corner. Clearing may reach past that."""
        width, height = size or self.size
        self.framebuffer.viewport = 0, 0, width, height
        self.framebuffer.use()
        if clear:
            is_small = width * height * _WHOLE_CLEAR_SPEED_UP < self.size[0] * self.size[1]
            self.framebuffer.clear(viewport=(width, height) if is_small else self.size)


class ShaderPass:
    """A program from shaders/, which is drawn once, or instanced for each row of a table.

    `attributes` gives the table's columns, with the number of floats in each. `vertex` and `fragment` each name
    the files, with spaces between, that together make that shader. Every vertex shader starts with vertex.glsl.
    """

    def __init__(self, gpu: Gpu, vertex: str, fragment: str, **attributes: int) -> None:
        def source(*names: str) -> str:
            return "#version 330 core\n" + "\n".join((SHADERS / name).read_text("utf-8") for name in names)

        gl = gpu.gl
        self._program = gpu.keep(gl.program(source("vertex.glsl", *vertex.split()), source(*fragment.split())))
        self._uniforms: dict[str, Any] = {}  # as they were last set
        self._table = gpu.keep(gl.buffer(reserve=4, dynamic=True))
        layout = " ".join(f"{width}f" for width in attributes.values()) + "/i"
        content = [(self._table, layout, *attributes)] if attributes else []
        self._array = gpu.keep(gl.vertex_array(self._program, content))

    def draw(self, table: NDArray[Any] | None = None, vertices: int = 4, *, fan: bool = False, **uniforms: Any) -> None:
        """Set the uniforms and draw triangle strips, which by default are quads, or else triangle fans."""
        unit = 0
        for name, value in uniforms.items():
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                value, unit = unit, unit + 1
            if self._uniforms.get(name) != value:
                self._program[name] = self._uniforms[name] = value
        if table is not None:
            if not len(table):
                return
            self._table.orphan(table.nbytes)
            self._table.write(table)
        mode = moderngl.TRIANGLE_FAN if fan else moderngl.TRIANGLE_STRIP
        self._array.render(mode, vertices, instances=1 if table is None else len(table))


def blend(gl: moderngl.Context, colors: int | None = None) -> None:
    """Set the blend equation for colours to FUNC_ADD or MAX, with alpha added. With neither, turn blending off."""
    gl.enable_only(moderngl.NOTHING if colors is None else moderngl.BLEND)
    if colors is not None:
        gl.blend_func = moderngl.ONE, moderngl.ONE
        gl.blend_equation = colors, moderngl.FUNC_ADD


@contextmanager
def gl_failures(clean_up: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Turn what a missing, old or broken driver raises, which is often a bare Exception, into a BackendError."""
    try:
        yield
    except Exception as error:
        clean_up()
        if isinstance(error, BackendError):
            raise
        raise BackendError(f"OpenGL 3.3 is not available ({' '.join(str(error).split())})") from error


def headless_gpu(*, allow_software: bool) -> Gpu:
    """Return a new context that has no window and lives on a thread of its own."""
    _refuse_after_fork()
    forks.note_use()
    thread = ThreadPoolExecutor(1, "bamf-gl")
    with gl_failures(thread.shutdown):
        return Gpu(thread.submit(_enter_new_context).result(), thread, allow_software=allow_software)


def _enter_new_context() -> moderngl.Context:
    """Make a context that is current on this thread, and that `moderngl.get_context` does not give out."""
    settings: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    store = moderngl._store  # type: ignore[attr-defined]
    with _CREATING:
        users_context = store.default_context
        gl = moderngl.create_context(require=330, standalone=True, **settings)
        store.default_context = users_context
    gl.__enter__()  # On macOS, the `__exit__` in `Gpu.release` restores a pointer that only this sets.
    return gl


def _refuse_after_fork() -> None:
    if forks.forked_after_use():
        raise BackendError(
            'OpenGL cannot be used in a fork of a process that has used it; use "cpu", or the "spawn" start method'
        )
