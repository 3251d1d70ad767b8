"""Tests that cached light equals fresh light, and that unchanged light is not painted again."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pygame
import pytest

from bamf.bench.scenes import SHAPES, house
from bamf.lighting import Ambient, Bounce, Glass, Lamp, Rect, Scene, Sky, Solid, Sun, open_renderer

SIZE = 200, 130


def changing_scenes(seed, has_shapes=False):
    """Yield scenes and views that change in every way that could leave stale light behind."""
    rng, (solids, lights) = random.Random(seed), house(12, 80)
    lights = [*lights, Sun(40, 5, intensity=0.2), Sky(intensity=0.2), Ambient(intensity=0.02)]
    view, shapes = Rect(300, 200, 400, 260), []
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
            case 8:
                for index in range(12):
                    lights[index] = lights[index]._replace(color=(rng.random(), 0.5, 0.5))
        if has_shapes:
            place = Rect(view.x + rng.uniform(0, 400), view.y + rng.uniform(0, 260), 40, 30)
            match rng.randrange(6) if shapes else 0:
                case 0:
                    shapes = [*shapes[-5:], Solid(rng.choice([*SHAPES.values()])(place, rng), tag="a")]
                case 1:
                    shapes[-1] = shapes[-1]._replace(lit=not shapes[-1].lit)
                case 2:
                    lights[:12] = [each._replace(ignore=() if each.ignore else "a") for each in lights[:12]]
        yield Scene([*solids, *shapes], lights), view


@pytest.mark.parametrize("seed", range(4))
def test_a_cached_picture_equals_a_fresh_one(backend, seed):
    with open_renderer(backend, SIZE) as cached, open_renderer(backend, SIZE) as fresh:
        for scene, view in changing_scenes(seed, has_shapes=seed >= 2):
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


@pytest.mark.parametrize("shape", ["triangles", "stars", "circles", "segments"])
def test_a_shape_that_changes_within_its_bounding_box_is_painted_again(backend, shape):
    lights, rng = [Lamp(20, 20, 300, 4, intensity=0.5), Sun(40, intensity=0.5)], random.Random(1)
    with open_renderer(backend, SIZE) as cached, open_renderer(backend, SIZE) as fresh:
        for turn in range(4):
            scene = Scene([Solid(SHAPES[shape](Rect(70, 40, 50, 50), rng), lit=turn == 2)], lights)
            fresh.clear_cache()
            assert abs(cached.render(scene).to_array() - fresh.render(scene).to_array()).max() < 0.1 / 255


def painted_jobs(renderer, monkeypatch):
    """Return a list that gains each job that the renderer paints from now on."""
    jobs, paint = [], renderer._paint
    monkeypatch.setattr(renderer, "_paint", lambda job: (jobs.append(job), paint(job)))
    return jobs


def test_a_fading_ambient_repaints_no_lamp_and_no_daylight(backend, monkeypatch):
    solids, lights = [Rect(60, 60, 40, 9)], [Lamp(80, 20, 200, 5, intensity=0.3), Sky(intensity=0.3)]
    with open_renderer(backend, SIZE) as renderer:
        unlit, jobs = renderer.render(Scene(solids, lights)).to_array(), painted_jobs(renderer, monkeypatch)
        for level in (0.1, 0.2, 0):
            light = renderer.render(Scene(solids, [*lights, Ambient(intensity=level)])).to_array()
            assert abs(light - unlit - level).max() < 1e-4
    assert [(len(job.emitter_ids), job.daylights) for job in jobs] == [(0, ())] * 3


@pytest.mark.parametrize("glass", [[], [Glass(Rect(50, 40, 20, 5), (1, 0.5, 0))]], ids=["in air", "behind glass"])
def test_a_flickering_lamp_keeps_its_shadows(backend, monkeypatch, glass):
    def scene(intensity):
        return Scene([Rect(60, 60, 40, 9)], [Lamp(80, 20, 200, 5, intensity=intensity)], glass)

    with open_renderer(backend, SIZE) as renderer:
        full = renderer.render(scene(1)).to_array()
        renderer.render(scene(0.9))
        # From here on the lamp's casters are thrown away, so a shadow that was worked out again would be missing.
        find = renderer._cache._finder.find

        def find_no_casters(*arguments):
            shadows = find(*arguments)
            shadows.emitters["end_caster"] = shadows.emitters["first_caster"]
            return shadows

        monkeypatch.setattr(renderer._cache._finder, "find", find_no_casters)
        for intensity in [0.5, 0.7] * 6:
            assert abs(renderer.render(scene(intensity)).to_array() - intensity * full).max() < 1e-4


def test_scrolling_by_fractions_of_a_texel_keeps_the_cache(backend, monkeypatch):
    scene, surface = Scene([], [Lamp(90, 60, 100), Sky(intensity=0.1)]), pygame.Surface(SIZE, 0, 32)
    with open_renderer(backend, SIZE) as renderer, open_renderer(backend, SIZE) as fresh:
        renderer.render(scene, (1.25, 1.25, *SIZE))
        jobs = painted_jobs(renderer, monkeypatch)
        for step in range(20):
            view = Rect(1.25 + 0.37 * step, 1.25 + 0.21 * step, *SIZE)
            buffer = renderer.render(scene, view)
            buffer.apply(surface)
            assert np.abs(np.subtract(buffer.view, view)).max() <= 0.5
            points = [view[:2], (60, 60), (view.x + view.w, view.y + view.h)]
            # At a corner of the view the nearest texel can be a diagonal away, and the lamp fades by 0.01 a texel.
            assert abs(buffer.sample(points) - scene.light_at(points)).max() < 0.01 * 2**0.5
        assert not jobs
        assert abs(buffer.to_array() - fresh.render(scene, view).to_array()).max() < 1e-4


def test_renderers_on_several_threads_give_the_same_pictures():
    def total(_):
        with open_renderer("cpu", SIZE) as renderer:
            return [renderer.render(*frame).to_array().sum() for frame in changing_scenes(0)]

    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(total, range(3))
    assert others == [first, first]


def test_a_crowd_of_lamps_that_moves_and_stops_leaves_no_stale_light(backend):
    rng, solids = random.Random(0), house().solids
    # The crowd keeps to the left, so the last lamp alone decides whether the tiles on the right are painted.
    crowd = [Lamp(rng.uniform(0, 300), rng.uniform(0, 700), 150, 3, intensity=0.05) for _ in range(80)]
    view = Rect(0, 0, 1200, 780)
    with open_renderer(backend, SIZE) as cached, open_renderer(backend, SIZE) as fresh:
        for frame in range(14):
            lights = [*(lamp._replace(y=lamp.y + 9 * min(frame, 3)) for lamp in crowd), Lamp(90 * frame, 50, 200, 3)]
            fresh.clear_cache()
            kept, new = (each.render(Scene(solids, lights), view).to_array() for each in (cached, fresh))
            assert (kept == new).all() if backend == "cpu" else (abs(kept - new) > 0.1 / 255).mean() < 0.001


def light_in_sight(renderer, scene, sight):
    """Return the texels of the light map that a buffer of sight stands for, after lighting those that it sees."""
    renderer.render_in_sight(scene, sight)
    left, top = sight.light_map_origin
    width, height = renderer.size
    return np.roll(renderer.read_light_map(), (-top, -left), (1, 2))[:, :height, :width].transpose(1, 2, 0) / 65535


@pytest.mark.parametrize("bounce", [None, Bounce(60)], ids=["direct", "bounced"])
def test_what_is_in_sight_is_up_to_date_wherever_the_eye_goes(backend, bounce):
    rng, size, seen_shares = random.Random(0), (400, 260), []
    with (
        open_renderer(backend, size) as cached,
        open_renderer(backend, size) as fresh,
        open_renderer("cpu", size) as eye,
    ):
        for scene, view in islice(changing_scenes(1), 20):
            scene = Scene(scene.solids, scene.lights, bounce=bounce)
            fresh.clear_cache()
            expected = fresh.render(scene, view).to_array()
            for _ in range(2):
                place = view.x + view.w * rng.random(), view.y + view.h * rng.random()
                sight = eye.render(Scene(scene.solids, [Lamp(*place, view.w / 3, 0)]), view)
                is_seen = sight.to_array().any(axis=2)
                is_wrong = abs(light_in_sight(cached, scene, sight) - expected).max(axis=2) > 0.1 / 255
                assert is_wrong[is_seen].sum() <= (0 if backend == "cpu" else 0.001 * is_seen.size)
                seen_shares.append(is_seen.mean())
        assert (abs(cached.render(scene, view).to_array() - expected) > 0.1 / 255).mean() < 0.001
    assert 0.02 < np.mean(seen_shares) < 0.5


def test_a_lamp_that_moves_out_of_sight_is_painted_only_once_it_is_seen(backend, monkeypatch):
    wall, size = [Rect(300, -500, 20, 1000)], (640, 130)
    with open_renderer(backend, size) as renderer, open_renderer(backend, size) as eye:
        sight = eye.render(Scene(wall, [Lamp(50, 50, 1000, 0)]))
        renderer.render_in_sight(Scene(wall, [Lamp(500, 50, 90)]), sight)
        jobs, moved = painted_jobs(renderer, monkeypatch), Scene(wall, [Lamp(540, 50, 90)])
        renderer.render_in_sight(moved, sight)
        assert not jobs
        light = light_in_sight(renderer, moved, eye.render(Scene(wall, [Lamp(600, 50, 1000, 0)])))
        assert light[50, [420, 540], 0] == pytest.approx([0, 1], abs=0.01)
