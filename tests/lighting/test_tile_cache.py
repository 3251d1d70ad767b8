"""Tests that cached light equals fresh light, and that unchanged light is not painted again."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from bamf.bench.scenes import house
from bamf.lighting import Ambient, Lamp, Rect, Scene, Sky, Sun, open_renderer

SIZE = 200, 130


def changing_scenes(seed):
    """Yield scenes and views that change in every way that could leave stale light behind."""
    rng, (solids, lights) = random.Random(seed), house(12, 80)
    lights = [*lights, Sun(40, 5, intensity=0.2), Sky(intensity=0.2), Ambient(intensity=0.02)]
    view = Rect(300, 200, 400, 260)
    for _ in range(60):
        lamp, wall = rng.randrange(12), rng.randrange(len(solids))
        match rng.randrange(9):
            case 0:
                view = view._replace(x=view.x + 2 * rng.randint(-60, 60), y=view.y + 2 * rng.randint(-40, 40))
            case 1:
                view = Rect(rng.uniform(-100, 900), rng.uniform(-100, 500), *rng.choice([(400, 260), (800, 520)]))
            case 2 | 3:
                lights[lamp] = lights[lamp]._replace(x=view.x + rng.uniform(0, 400), y=view.y + rng.uniform(0, 260))
            case 4:
                change = rng.choice(
                    [{"intensity": 0}, {"intensity": 0.7}, {"falloff": "square"}, {"cone": 90}, {"size": 1}]
                )
                lights[lamp] = lights[lamp]._replace(**change)
            case 5:
                solids[wall] = solids[wall]._replace(x=view.x + rng.uniform(-50, 400), y=view.y + rng.uniform(-50, 260))
            case 6:
                lights[12] = lights[12]._replace(angle=rng.choice([-1, -2, 40]))
            case 7:
                lights[14] = Ambient(intensity=rng.random() / 10)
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


def test_renderers_on_several_threads_give_the_same_pictures():
    def total(_):
        with open_renderer("cpu", SIZE) as renderer:
            return [renderer.render(*frame).to_array().sum() for frame in changing_scenes(0)]

    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(total, range(3))
    assert others == [first, first]
