"""Tests that the back ends agree, and that GL lives beside the program's own context and its forks."""

import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from bamf.bench.scenes import rubble
from bamf.lighting import BackendError, Lamp, Scene, Sky, Sun, open_renderer


def test_both_back_ends_give_the_same_picture(gl):
    scene = Scene(rubble().solids, [*rubble().lights, Sun(30, intensity=0.2), Sky(intensity=0.2)])
    # The CPU's renderer is opened and read while GL's is, and two GL contexts are in use at once.
    with open_renderer("cpu") as cpu, open_renderer(gl) as first, open_renderer(gl, (64, 64)) as second:
        buffers = [renderer.render(scene) for renderer in (cpu, first, second)]
        on_cpu, on_gl, corner = (buffer.to_array() for buffer in buffers)
    assert np.percentile(abs(on_cpu - on_gl), 99.9) < 1 / 255
    assert corner == approx(on_gl[:64, :64], abs=1 / 255)


OWN_CONTEXT = """
import sys, moderngl
from bamf.lighting import *

own = moderngl.create_context(standalone=True, **({"backend": "egl"} if sys.platform == "linux" else {}))
texture = own.texture((1, 1), 4, b"mine")
for backend in ("gl", "auto"):
    with open_renderer(backend, (8, 8)) as renderer:
        assert renderer.render(Scene([], [Ambient()])).to_array().min() == 1
        assert moderngl.get_context() is own and texture.read() == b"mine"
    assert moderngl.get_context() is own and texture.read() == b"mine"
"""


def test_the_programs_own_gl_context_is_left_alone(gl):
    subprocess.run([sys.executable, "-c", OWN_CONTEXT], check=True)


IN_OWN_CONTEXT = """
import sys, moderngl, numpy as np
from bamf.lighting import *

own = moderngl.create_context(standalone=True, **({"backend": "egl"} if sys.platform == "linux" else {}))
program = own.program(
    "#version 330\\nvoid main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }",
    "#version 330\\nuniform sampler2D art; out vec4 color; void main() { color = texture(art, vec2(0.4)); }",
)
triangle, target = own.vertex_array(program, []), own.simple_framebuffer((8, 8))
target.use()
target.viewport, target.scissor = (1, 1, 6, 6), (2, 0, 8, 8)
own.sampler(filter=(moderngl.NEAREST,) * 2).use(0)
own.sampler().use(1)  # This needs mipmaps, which the library's textures lack.
own.texture((2, 1), 4, bytes([40, 80, 120, 128, 0, 0, 0, 0])).use(0)
own.enable(moderngl.BLEND | moderngl.CULL_FACE | moderngl.DEPTH_TEST)
own.depth_func = ">"
own.blend_func, own.blend_equation = (moderngl.SRC_ALPHA, moderngl.ONE), moderngl.FUNC_REVERSE_SUBTRACT
own.front_face = "cw"

def picture():
    target.clear(1, 1, 1, 1, depth=0)
    triangle.render(vertices=3)
    return target.read()

scene = Scene([Circle(40, 30, 9), Rect(60, 50, 20, 5)], [Lamp(10, 10, 200, 4), Sky(intensity=0.3)])
view = 37, -21, 100, 70
with open_renderer("cpu", (100, 70)) as renderer:
    expected = renderer.render(scene, view).to_array()
for own.wireframe in (False, True):
    before = picture()
    assert own.wireframe or len(set(before)) > 3
    with open_renderer("auto", (100, 70), context=own) as renderer:
        assert picture() == before
        texture = renderer.render(scene, view).texture()
        assert picture() == before and own.fbo is target and texture.ctx is own
        light = np.frombuffer(texture.read(), np.uint16).reshape(70, 100, 4) / 65535
        assert np.percentile(abs(light[..., :3] - expected), 99.9) < 1 / 255 and light[..., 3].min() == 1
    assert picture() == before and own.error == "GL_NO_ERROR"
with open_renderer("gl", (8, 8), context=own):
    own.release()
"""


def test_the_light_can_be_a_texture_in_the_programs_own_context_whose_state_is_kept(gl):
    subprocess.run([sys.executable, "-c", IN_OWN_CONTEXT], check=True)


def test_a_texture_needs_the_programs_own_context(backend):
    with open_renderer(backend, (8, 8)) as renderer, pytest.raises(BackendError, match="context="):
        renderer.render(Scene()).texture()
    with pytest.raises(BackendError, match="context"):
        open_renderer(backend, (8, 8), context="mine")


AFTER_WARMING_UP = """
import pygame
from numba.core import event
from bamf.lighting import *
from bamf.lighting.lamps import shadows

def use(solid, *optics):
    for backend in ("cpu", "gl"):
        with open_renderer(backend, (20, 20)) as renderer, event.install_recorder("numba:compiler_lock") as compiled:
            for level in (1, 0.5, 0.2):
                lamp = Lamp(2, 2, 30, 1, intensity=level, ignore="a")
                scene = Scene([solid], [lamp, Sun(), Ambient(intensity=level)], *optics, bounce=Bounce(40))
                for side in (20, 50):
                    renderer.render(scene, (level, 0, 20, 20)).apply(pygame.Surface((side, side), 0, 32))
            scene.light_at([(1, 2), (3, 4)]), scene.can_see((1, 2), (3.5, 4), ignore=["a"])
        print(len(compiled.buffer), len(shadows._find_casters.signatures))

warm_up(shapes=False)
use(Rect(5, 5, 2, 2))
warm_up()
use(Solid(Circle(5, 5, 2), lit=True, tag="b"))
use(Rect(5, 5, 2, 2), [Glass(Circle(9, 9, 2), (1, 0, 0))], [Mirror(0, 15, 20, 15)])
"""


@pytest.mark.compiles
def test_nothing_compiles_after_warming_up_and_rectangles_need_no_kernels_for_shapes(gl):
    lines = subprocess.check_output([sys.executable, "-c", AFTER_WARMING_UP], encoding="utf-8").splitlines()
    assert lines == ["0 1", "0 1", "0 2", "0 2", "0 2", "0 2"]


def test_a_context_is_entered_before_it_is_left(gl, monkeypatch):
    """On macOS, leaving a context restores a pointer that only entering it sets."""
    import moderngl

    calls = []
    for name in ("__enter__", "__exit__"):
        real = getattr(moderngl.Context, name)
        monkeypatch.setattr(moderngl.Context, name, lambda *given, n=name, f=real: (calls.append(n), f(*given))[1])
    open_renderer(gl, (8, 8)).close()
    assert calls == ["__enter__", "__exit__"]


FORK = """
import os, signal, sys
from bamf.lighting import *

def attempt(opened):
    try:
        with opened() as renderer:
            print(renderer.backend, renderer.render(Scene([], [Ambient()])).to_array().min(), flush=True)
    except BackendError as error:
        print("refused", "fork" in str(error), flush=True)

def in_a_child(*openers):
    if not os.fork():
        signal.alarm(200)
        for opened in openers:
            attempt(opened)
        os._exit(0)
    os.wait()

def new_gl(): return open_renderer("gl", (8, 8))
import bamf.lighting.gl.renderer, moderngl
in_a_child(new_gl)
own = moderngl.create_context(standalone=True, backend="egl")
in_a_child(new_gl)
own.release()
inherited = new_gl()
in_a_child(new_gl, lambda: inherited, lambda: open_renderer("auto", (8, 8)))
attempt(lambda: inherited)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can use GL after a fork")
def test_gl_in_a_forked_child_is_refused_only_if_the_parent_used_it(gl):
    lines = subprocess.check_output([sys.executable, "-c", FORK], encoding="utf-8").splitlines()
    assert lines == ["gl 1.0", *["refused True"] * 3, "cpu 1.0", "gl 1.0"]


def test_gl_renderers_that_share_a_buffer_keep_their_own_light_and_free_the_atlas_that_they_outgrow(gl):
    from bamf.lighting.gl.context import headless_gpu
    from bamf.lighting.gl.renderer import GlRenderer

    size, walls = (96, 64), [(40, 20, 10, 10)]
    scenes = [Scene(walls, [Lamp(5 + 9 * i, y, 60, intensity=0.2) for i in range(n)]) for n, y in ((8, 5), (1, 50))]
    with GlRenderer(size, headless_gpu(allow_software=True)) as first:
        small_atlas = first._lamps._atlas.texture
        with GlRenderer(size, first.gpu.share(), sibling=first) as second:
            buffers = [each.render(scene) for each, scene in zip((first, second), scenes, strict=True)]
            shared = [each.to_array() for each in buffers]
        assert type(small_atlas.mglo).__name__ == "InvalidObject"
        assert first.gpu.call(lambda: first.gpu.gl.error) == "GL_NO_ERROR"
    for scene, light in zip(scenes, shared, strict=True):
        with open_renderer(gl, size) as alone:
            assert light.any() and np.array_equal(light, alone.render(scene).to_array())
