"""Tests that the back ends agree, and that GL lives beside the program's own context and its forks."""

import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

from bamf.bench.scenes import rubble
from bamf.lighting import Scene, Sky, Sun, open_renderer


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
