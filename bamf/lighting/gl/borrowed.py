"""Rendering in a moderngl context that belongs to the user's program, whose state is put back after every call.

moderngl can set most of that state but not read it, so this module calls OpenGL's own functions through ctypes.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import moderngl

from bamf.lighting.errors import BackendError
from bamf.lighting.gl import forks
from bamf.lighting.gl.context import Gpu

_Result = TypeVar("_Result")

# These are the capabilities that moderngl tracks itself, by their GL enums.
_FLAGS = {
    0x0BE2: moderngl.BLEND,
    0x0B71: moderngl.DEPTH_TEST,
    0x0B44: moderngl.CULL_FACE,
    0x8C89: moderngl.RASTERIZER_DISCARD,
    0x8642: moderngl.PROGRAM_POINT_SIZE,
}
# These would spoil the light, so they are off while it is drawn: the clip distances, GL_COLOR_LOGIC_OP,
# GL_POLYGON_SMOOTH and GL_SCISSOR_TEST.
_CAPABILITIES = (*range(0x3000, 0x3008), 0x0BF2, 0x0B41, 0x0C11)
# Each row has a function that sets some state, its leading arguments, and the enums that read its other arguments.
_SETTERS: tuple[tuple[str, tuple[int, ...], tuple[int, ...]], ...] = (
    ("glBlendFuncSeparate", (), (0x80C9, 0x80C8, 0x80CB, 0x80CA)),
    ("glBlendEquationSeparate", (), (0x8009, 0x883D)),
    ("glDepthFunc", (), (0x0B74,)),
    ("glDepthMask", (), (0x0B72,)),
    ("glBindRenderbuffer", (0x8D41,), (0x8CA7,)),
    ("glPolygonMode", (0x0408,), (0x0B40,)),
    ("glUseProgram", (), (0x8B8D,)),
    ("glBindVertexArray", (), (0x85B5,)),
    ("glBindBuffer", (0x8892,), (0x8894,)),  # GL_ARRAY_BUFFER
    ("glBindFramebuffer", (0x8CA9,), (0x8CA6,)),  # GL_DRAW_FRAMEBUFFER
    ("glBindFramebuffer", (0x8CA8,), (0x8CAA,)),  # GL_READ_FRAMEBUFFER
    ("glPixelStorei", (0x0CF5,), (0x0CF5,)),  # GL_UNPACK_ALIGNMENT
    ("glPixelStorei", (0x0D05,), (0x0D05,)),  # GL_PACK_ALIGNMENT
    ("glActiveTexture", (), (0x84E0,)),
)
_BOXES = {"glViewport": 0x0BA2, "glScissor": 0x0C10, "glColorMask": 0x0C23}
_GL_TEXTURE0, _GL_TEXTURE_2D, _GL_TEXTURE_BINDING_2D, _GL_SAMPLER_BINDING = 0x84C0, 0x0DE1, 0x8069, 0x8919
_GL_FRONT_AND_BACK, _GL_FILL, _GL_COLOR_CLEAR_VALUE = 0x0408, 0x1B02, 0x0C22
_TEXTURE_UNITS = 2  # No pass of the lighting reads more textures than this.

_FUNCTION_TYPE = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)  # Windows has a calling convention of its own.


class BorrowedGpu(Gpu):
    """The user's context, which must be current on the thread that calls."""

    def __init__(self, gl: moderngl.Context) -> None:
        if not isinstance(gl, moderngl.Context):
            raise BackendError(f"the context is {gl!r}; give a moderngl.Context, such as moderngl.get_context()")
        self._functions: dict[str, Any] = {}
        super().__init__(gl, allow_software=True)

    def call(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        def work_in_own_state() -> _Result:
            with self._own_state():
                return work(*arguments)

        if self._is_gone():
            raise BackendError("the renderer's context has been released; open a renderer in the new one")
        return super().call(work_in_own_state)

    def release(self) -> None:
        """Free the resources. No state is put back, since what the user had bound may be one of them."""
        resources, self._resources = self._resources, []
        if not (self._is_gone() or forks.forked_after_use()):
            for resource in reversed(resources):
                resource.release()

    def _is_gone(self) -> bool:
        return isinstance(self.gl.mglo, moderngl.InvalidObject)

    @contextmanager
    def _own_state(self) -> Iterator[None]:
        """Set the state that the lighting takes for granted, and afterwards put back all that it may have changed."""
        gl = self.gl
        framebuffer, native_framebuffer = gl.fbo, gl.mglo.fbo
        flags = sum(flag for capability, flag in _FLAGS.items() if self._read(capability)[0])
        undo: list[tuple[Any, ...]] = [
            (name, *leading, *(self._read(enum)[0] for enum in enums)) for name, leading, enums in _SETTERS
        ]
        undo += [(name, *self._read(enum)) for name, enum in _BOXES.items()]
        undo += [("glEnable" if self._read(each)[0] else "glDisable", each) for each in _CAPABILITIES]
        clear_color = (ctypes.c_float * 4)()
        self._run("glGetFloatv", _GL_COLOR_CLEAR_VALUE, clear_color)
        undo.append(("glClearColor", *map(ctypes.c_float, clear_color)))
        for unit in {*range(_TEXTURE_UNITS), gl.default_texture_unit}:
            self._run("glActiveTexture", _GL_TEXTURE0 + unit)
            undo[:0] = [
                ("glActiveTexture", _GL_TEXTURE0 + unit),
                ("glBindTexture", _GL_TEXTURE_2D, self._read(_GL_TEXTURE_BINDING_2D)[0]),
                ("glBindSampler", unit, self._read(_GL_SAMPLER_BINDING)[0]),
            ]
            self._run("glBindSampler", unit, 0)
        self._run("glPolygonMode", _GL_FRONT_AND_BACK, _GL_FILL)
        for capability in _CAPABILITIES:
            self._run("glDisable", capability)
        try:
            yield
        finally:
            # moderngl keeps its own note of the framebuffer and the flags, so those two go back through it.
            native_framebuffer.use()
            gl.fbo = framebuffer
            gl.enable_only(flags)
            for step in undo:
                self._run(*step)

    def _read(self, enum: int) -> list[int]:
        values = (ctypes.c_int * 4)()
        self._run("glGetIntegerv", enum, values)
        return list(values)

    def _run(self, name: str, *arguments: Any) -> None:
        """Call a function of OpenGL that returns nothing."""
        if name not in self._functions:
            address = self.gl.mglo._context.load_opengl_function(name)
            types = (ctypes.c_int if isinstance(each, int) else type(each) for each in arguments)
            self._functions[name] = _FUNCTION_TYPE(None, *types)(address)
        self._functions[name](*arguments)
