"""The warm-up steps for what only some levels have: mirrors, reflectors, stained glass and bounce.

Kernels are compiled apart for each mixture of these, so there is a step for each, named like "glass+bounce".
"""

from collections.abc import Callable, Collection
from functools import partial
from itertools import combinations

import numpy as np

from bamf.level import Level, parse_level
from bamf.lighting import Scene, open_renderer
from bamf.lighting.precompile import warm_up_gl
from bamf.render.compose.compositor import Compositor
from bamf.render.draw.rays import Visibility
from bamf.render.draw.reflections import legs_towards, mirrors_in_sight
from bamf.render.frame import RenderFrame
from bamf.render.sight import sight_scene
from bamf.render.view import View
from bamf.sim.light import scene_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

FEATURES = "mirror", "reflector", "glass", "bounce"
_SAMPLE_LEVEL = """bamf 1
sky:
sun:
{bounce}
[map]
........
...*....
m.g..z..
m.g@.z..
########
[legend]
m = {mirror}
z = {reflector}
g = {glass}
"""
_VIEW = View(0, 0, (16, 10), 2)


def features_of(level: Level) -> list[str]:
    """Return those of FEATURES that a level has. A reflector that is level or upright is lit as a wall's mirror is."""
    has = level.mirror_faces or level.reflectors, level.reflectors, level.panes, level.bounce
    return [feature for feature, found in zip(FEATURES, has, strict=True) if found]


def steps_for(features: Collection[str], for_gl: bool) -> dict[str, Callable[[], object]]:
    """Return the steps for a level with some features. Light may meet any few of them, so each mixture has one."""
    mixtures = [each for count in range(len(features)) for each in combinations(features, count + 1)]
    mixtures = [each for each in mixtures if "reflector" not in each or "mirror" in each]
    mixtures.sort(key=lambda each: "bounce" in each and len(each) > 1)  # These build on all the others.
    steps = {"+".join(each): partial(_light_and_look, each) for each in mixtures}
    if for_gl:
        steps |= {"+".join((*each, "gl")): partial(_prepare_gl, each) for each in mixtures}
    return dict(steps)


def prepare_shaders(compositor: Compositor, level: Level) -> None:
    """Have a GL compositor build the shaders for a level, which it otherwise does when light first meets a feature."""
    frame, (width, height) = _sample_frame(features_of(level)), compositor.light.size
    for renderer, scene in zip((compositor.light, compositor.sight), _scenes_of(frame), strict=True):
        renderer.render(scene, (0, 0, frame.level.width, frame.level.width * height / width))


def _sample_frame(features: Collection[str]) -> RenderFrame:
    lines = {"mirror": "mirror", "reflector": "reflector angle=30", "glass": "glass color=#ff2020", "bounce": "bounce:"}
    without = dict.fromkeys(lines, "wall") | {"bounce": ""}
    runtime = LevelRuntime(parse_level(_SAMPLE_LEVEL.format_map(without | {each: lines[each] for each in features})))
    return RenderFrame(runtime, first_state(runtime))


def _scenes_of(frame: RenderFrame) -> tuple[Scene, Scene]:
    return scene_of(frame.runtime, frame.state), sight_scene(frame, _VIEW)


def _light_and_look(features: Collection[str]) -> None:
    frame = _sample_frame(features)
    with open_renderer("cpu", _VIEW.size) as renderer:
        for scene in _scenes_of(frame):
            renderer.render(scene, _VIEW.tiles)
    if frame.terrain.mirrors.lines:
        mirrors, occluders, points = frame.terrain.mirrors.for_lighting, frame.sight.occluders, np.array([(0.5, 4.5)])
        Visibility(frame).sees(points)
        legs_towards(mirrors, occluders, (3.5, 3.0), points)
        mirrors_in_sight(frame.runtime, mirrors, occluders, (3.5, 3.0))


def _prepare_gl(features: Collection[str]) -> None:
    for scene in _scenes_of(_sample_frame(features)):
        warm_up_gl(scene)
