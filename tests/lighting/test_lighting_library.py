"""The library as a program meets it: the cache, buffers, surfaces and errors."""

import math
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pygame
import pytest
from pytest import approx

from bamf.bench.scenes import house, rubble
from bamf.lighting import Ambient, BackendError, Lamp, Rect, Scene, SceneError, Sky, Sun, open_renderer

SIZE = 200, 130


def changing_scenes(seed):
    """A scene and a view that change in every way that could leave stale light behind."""
    dice, (solids, lights) = random.Random(seed), house(12, 80)
    lights = [*lights, Sun(40, 5, intensity=0.2), Sky(intensity=0.2), Ambient(intensity=0.02)]
    view = Rect(300, 200, 400, 260)
    for _ in range(60):
        lamp, wall = dice.randrange(12), dice.randrange(len(solids))
        match dice.randrange(9):
            case 0:
                view = view._replace(x=view.x + 2 * dice.randint(-60, 60), y=view.y + 2 * dice.randint(-40, 40))
            case 1:
                view = Rect(dice.uniform(-100, 900), dice.uniform(-100, 500), *dice.choice([(400, 260), (800, 520)]))
            case 2 | 3:
                lights[lamp] = lights[lamp]._replace(x=view.x + dice.uniform(0, 400), y=view.y + dice.uniform(0, 260))
            case 4:
                change = dice.choice(
                    [{"intensity": 0}, {"intensity": 0.7}, {"falloff": "square"}, {"cone": 90}, {"size": 1}]
                )
                lights[lamp] = lights[lamp]._replace(**change)
            case 5:
                solids[wall] = solids[wall]._replace(
                    x=view.x + dice.uniform(-50, 400), y=view.y + dice.uniform(-50, 260)
                )
            case 6:
                lights[12] = lights[12]._replace(angle=dice.choice([-1, -2, 40]))
            case 7:
                lights[14] = Ambient(intensity=dice.random() / 10)
        yield Scene(solids, lights), view


@pytest.mark.parametrize("seed", range(3))
def test_a_cached_picture_equals_a_fresh_one(backend, seed):
    with open_renderer(backend, SIZE) as cached, open_renderer(backend, SIZE) as fresh:
        for scene, view in changing_scenes(seed):
            fresh.clear_cache()
            difference = abs(cached.render(scene, view).to_array() - fresh.render(scene, view).to_array())
            if backend == "cpu":
                assert difference.max() == 0
            else:
                # A GPU places edges in 32 bits, so one may land a texel off.
                assert (difference > 0.1 / 255).mean() < 0.001


def test_unchanged_light_is_not_painted_again(backend, monkeypatch):
    solids, lights = house()
    with open_renderer(backend, (640, 360)) as renderer:
        renderer.render(Scene(solids, [*lights, Sky()]))
        jobs = []
        monkeypatch.setattr(renderer, "_paint", jobs.append)
        renderer.render(Scene(list(solids), [*lights, Sky()]))
        assert not jobs
        renderer.render(Scene(solids, [*lights, Sky(), Lamp(100, 100, 20)]))
        assert [(len(job.emitter_ids), job.daylights, len(job.tiles) <= 4) for job in jobs] == [(1, (), True)]


def test_both_back_ends_give_the_same_picture(gl):
    scene = Scene(rubble().solids, [*rubble().lights, Sun(30, intensity=0.2), Sky(intensity=0.2)])
    # The CPU's renderer is opened and read while GL's is, and two GL contexts are in use at once.
    with open_renderer("cpu") as cpu, open_renderer(gl) as first, open_renderer(gl, (64, 64)) as second:
        buffers = [renderer.render(scene) for renderer in (cpu, first, second)]
        on_cpu, on_gl, corner = (buffer.to_array() for buffer in buffers)
    assert np.percentile(abs(on_cpu - on_gl), 99.9) < 1 / 255
    assert corner == approx(on_gl[:64, :64], abs=1 / 255)


def test_a_buffer_outlives_later_renders_but_not_its_renderer(backend):
    with open_renderer(backend, (4, 3)) as renderer:
        dim, bright = (renderer.render(Scene([], [Ambient((1, 0.5, 0), strength)])) for strength in (0.2, 3))
        array = dim.to_array()
        assert (array.shape, array.dtype, array[2, 3]) == ((3, 4, 3), np.float32, approx((0.2, 0.1, 0), abs=1e-4))
        assert bright.sample([(0, 0), (4, 3)]).tolist() == [[1, 1, 0]] * 2
    with pytest.raises(BackendError, match="closed"):
        dim.to_array()


@pytest.mark.parametrize("order", ["BGRA", "RGBA"])
def test_apply_multiplies_a_surface_or_part_of_one(backend, order):
    whole = pygame.image.frombuffer(bytearray(4 * 300 * 200), (300, 200), order)
    whole.fill((200, 100, 50, 77))
    with open_renderer(backend, SIZE) as renderer:
        buffer = renderer.render(house().scene(), Rect(437, 301, *SIZE))
        buffer.apply(whole.subsurface((20, 10), SIZE))
        expected = np.full((200, 300, 3), (200.0, 100.0, 50.0))
        expected[10:140, 20:220] *= buffer.to_array()
    assert abs(pygame.surfarray.array3d(whole).swapaxes(0, 1) - expected).max() <= 0.51
    assert (pygame.surfarray.array_alpha(whole) == 77).all()


def test_solids_come_in_any_form():
    forms = [[Rect(1, 2, 3, 4)], [pygame.Rect(1, 2, 3, 4)], iter([[1, 2, 3, 4]]), np.array([[1, 2, 3, 4]], np.int16)]
    assert [list(Scene(form).solids) for form in forms] == [[(1, 2, 3, 4)]] * 4


@pytest.mark.parametrize("kind", [Ambient, Sky, Sun, lambda **rest: Lamp(2, 2, 1e6, **rest)])
def test_colours_are_pygames_or_multipliers(kind):
    with open_renderer("cpu", (4, 4)) as renderer:
        for light in (
            kind(color=pygame.Color(255, 153, 51)),
            kind(color=pygame.Color("#ff993380")),
            kind(color=(255, 153, 51), intensity=1 / 255),
            kind(color=(5, 3, 1), intensity=0.2),
            kind(color=(2, 0.6, 0.2)),
        ):
            assert renderer.render(Scene([], [light])).sample((1, 1)) == approx((1, 0.6, 0.2), abs=1e-3)
    with pytest.raises(SceneError, match=r"pygame.Color\(255, 153, 51\) or \(1.0, 0.6, 0.2\)"):
        Scene([], [kind(color=(255, 153, 51))])


def test_a_lamp_may_have_large_multipliers():
    with open_renderer("cpu", (4, 4)) as renderer:
        buffer = renderer.render(Scene([], [Lamp(0.5, 20.5, 20, color=(16, 10, 4))]))
        assert buffer.sample((0, 1)) == approx((0.8, 0.5, 0.2), abs=1e-3)


@pytest.mark.parametrize("light", [Lamp(70, 20, 200, 5), Lamp(70, 20, 200, 0), Lamp(100, 60, 200, 5), Sun(30), Sky()])
def test_a_solid_of_no_width_is_a_thin_wall(backend, light):
    def walls(thickness):
        return [Rect(100, 40, thickness, 50), Rect(20, 70, 50, thickness)]

    with open_renderer(backend, SIZE) as renderer:
        lines, thin, point, nothing = (
            renderer.render(Scene(solids, [light])).to_array()
            for solids in (walls(0), walls(1e-6), [Rect(60.5, 30.5, 0, 0)], [])
        )
    assert (nothing - lines)[75, 45, 0] > 0.4
    assert (abs(lines - thin) > 1 / 255).mean() < 0.001
    assert (point == nothing).all()


def test_sample_takes_one_point_or_many():
    with open_renderer("cpu", SIZE) as renderer:
        buffer = renderer.render(Scene([], [Lamp(0, 0, 100)]))
        light = buffer.to_array()[20, 10].tolist()
        for point in ((10, 20), [10.5, 20.5], pygame.Vector2(10, 20), np.array([10, 20])):
            assert (buffer.sample(point).tolist(), buffer.sample(iter([point] * 2)).tolist()) == (light, [light] * 2)
        assert buffer.sample([]).shape == (0, 3)
        for bad in (5, None, "xy", (1, 2, 3), [(1, 2, 3)], [(1, 2), 3], [()], [[(1, 2)]]):
            with pytest.raises(SceneError, match="give a point"):
                buffer.sample(bad)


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


@pytest.mark.parametrize(
    ("solids", "lights", "message"),
    [
        ([Rect(0, 0, 1, 1), Rect(0, math.nan, 1, 1)], [], "solid 1 has y=nan"),
        ([Rect(0, 0, -1, 1)], [], "solid 0 has w=-1"),
        ([(0, 0, 1)], [], "solid 0 is"),
        ([(0, 0, None, 1)], [], "solid 0 has w=None"),
        ([], [Sky(), Lamp(math.inf, 0)], r"light 1 \(Lamp\) has x=inf"),
        ([], [Lamp(0, 0, radius=-5)], "radius=-5"),
        ([], [Lamp(0, 0, size=math.nan)], "size=nan"),
        ([], [Lamp(0, 0, color=(1, 1))], "color="),
        ([], [Lamp(0, 0, color="red")], "color="),
        ([], [Ambient((10, 10, 20))], "runs from 0 to 1"),
        ([], [Ambient((30, 30, 40), 0.2)], "runs from 0 to 1"),
        ([], [Sky((255, 255, 255), 0.02)], "runs from 0 to 1"),
        ([], [Lamp(0, 0, color=(127.5, 80.0, 30.0), intensity=0.5)], "runs from 0 to 1"),
        ([], [Lamp(0, 0, falloff="cubic")], "use one of: linear"),
        ([], [Sun(spread=200)], "spread=200"),
        ([], [Sky(intensity=-1)], "intensity=-1"),
        ([], [Rect(0, 0, 1, 1)], "give a Lamp"),
    ],
)
def test_a_bad_scene_names_its_fault(solids, lights, message):
    with pytest.raises(SceneError, match=message):
        Scene(solids, lights)


@pytest.mark.parametrize("size", [(0, 10), (10.5, 10), (100_000, 10), (9000, 9000), 5])
def test_a_bad_size_is_refused(size):
    with pytest.raises(SceneError, match="buffer"):
        open_renderer("cpu", size)


def test_bad_views_points_and_surfaces_are_refused():
    with open_renderer("cpu", SIZE) as renderer:
        for view in (Rect(0, 0, 0, 5), Rect(math.nan, 0, 5, 5), Rect(1e9, 0, 1e-3, 1)):
            with pytest.raises(SceneError, match="view"):
                renderer.render(Scene(), view)
        buffer = renderer.render(Scene())
        with pytest.raises(SceneError, match="outside the view"):
            buffer.sample([(-1, 5)])
        for surface in (pygame.Surface((5, 5), 0, 32), pygame.Surface(SIZE, 0, 24)):
            with pytest.raises(SceneError, match="surface"):
                buffer.apply(surface)


def test_renderers_on_several_threads():
    def total(_):
        with open_renderer("cpu", SIZE) as renderer:
            return [renderer.render(*frame).to_array().sum() for frame in changing_scenes(0)]

    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(total, range(3))
    assert others == [first, first]


EXTREMES = """
import random
from bamf.bench.scenes import VIEW, house
from bamf.lighting import *
from bamf.lighting.probe import Probe

dice = random.Random(0)
def number(): return dice.choice([0, 1e-9, 0.5, 1, 64, 65, 1e4, 1e9, dice.uniform(0, 130)])
def place(): return number() * dice.choice([-1, 1, 1])
with open_renderer("cpu", (130, 70)) as renderer:
    renderer.render(Scene(house(0, 5000).solids, [Sky(), Lamp(600, 350, 900, 150)]), VIEW)
    for _ in range(1500):
        solids = [Rect(place(), place(), number(), number()) for _ in range(dice.randrange(8))]
        sun = Sun(45 * dice.randrange(8), dice.choice([0, 1e-9, 180]))
        lights = [Lamp(place(), place(), number(), number(), intensity=number()), sun]
        view = dice.uniform(-9, 9), 0, max(number(), 0.01), max(number(), 0.01)
        light = renderer.render(Scene(solids, lights), view).to_array()
        assert 0 <= light.min() <= light.max() <= 1
        assert 0 <= Probe(1).light_at(Scene(solids, lights), [(place(), place())]).min()
"""


def test_extreme_scenes_stay_within_their_arrays():
    subprocess.run([sys.executable, "-c", EXTREMES], env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, check=True)
