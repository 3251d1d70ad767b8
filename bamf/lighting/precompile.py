"""The one call that compiles every kernel of the library, or loads it from disk."""

import numpy as np

from bamf.geometry import Rect
from bamf.lighting.backends import open_renderer
from bamf.lighting.bounce_settings import Bounce
from bamf.lighting.lights import Lamp, Sky, Sun
from bamf.lighting.optics import Glass, Mirror
from bamf.lighting.scene import Scene
from bamf.lighting.solids.shapes import Polygon

_SIZE = 8, 8


def warm_up(*, shapes: bool = True, optics: bool = True, bounce: bool = True) -> None:
    """Get every kernel ready, so that none compiles in mid-frame. This needs no window, and any thread may call it.

    It is quicker with `optics=False`, for a program that has no mirrors or glass, and quicker still with
    `shapes=False`, for one whose solids are also all plain rectangles. With no bounce, pass `bounce=False`.
    """
    # Numba takes a while to load, and so do these.
    from bamf.lighting.pixels import PixelView, multiply
    from bamf.lighting.upscale import multiply_scaled

    pixels = PixelView(np.zeros(64, np.uint32), *_SIZE, 8, 0)
    lights = Lamp(4, 4), Sky(), Sun()
    scenes = [Scene([Rect(1, 1, 1, 1)], lights)]
    if shapes:
        scenes.append(Scene([Polygon([(1, 1), (2, 1), (1, 2)])], lights))
    if shapes and optics:
        scenes.append(Scene([Rect(6, 1, 1, 1)], lights, [Glass(Rect(1, 1, 1, 1))], [Mirror(0, 7, 7, 7)]))
    for scene in scenes:
        scene.light_at((0, 0))
        scene.can_see((0, 0), (4, 4))
        with open_renderer("cpu", _SIZE) as renderer:
            buffer = renderer.render(scene)
            multiply(pixels, buffer.light_map(), buffer.light_map_origin)
            multiply_scaled(pixels, buffer.light_map(), scene, buffer.grid, buffer.region, (0, 0))
        warm_up_gl(scene)
        if bounce:
            warm_up_bounce(scene)


def warm_up_bounce(scene: Scene) -> None:
    """Get the kernels of bounced light ready for scenes like this, in which a lamp and a daylight must light a wall."""
    with open_renderer("cpu", _SIZE) as renderer:
        bounced = Scene(scene.solids, scene.lights, scene.glass, scene.mirrors, Bounce(64))
        renderer.render(bounced)
        bounced.light_at((0, 0))


def warm_up_gl(scene: Scene) -> None:
    """Get the GL back end's own kernels ready for scenes like this. With nothing to draw, they need no context."""
    from bamf.lighting.cache import TileCache
    from bamf.lighting.daylight.edges import EDGE
    from bamf.lighting.gl import atlas
    from bamf.lighting.gl.edges import edge_table
    from bamf.lighting.gl.panes import fill_pane_table
    from bamf.lighting.gl.shapes import shape_tables
    from bamf.lighting.grid import place_view

    edge_table(np.empty(0, EDGE))
    table = np.empty((0, 0), np.float32)
    job = TileCache(_SIZE).plan(scene, *place_view((0, 0, *_SIZE), _SIZE))[0]
    masks = atlas.empty_mask_list(0)
    atlas.list_masks(job.shadows, job.emitter_ids[:0], job.grid, job.region, masks)
    atlas.pack(job.shadows, masks, job.grid, job.region, _SIZE, table, table, table)
    if job.shadows.shape_casters is not None:
        shape_tables(job.shadows, masks, table, job.grid, job.region)
    if job.shadows.shape_casters is not None and job.shadows.are_tinted().any():
        fill_pane_table(job.shadows.emitters, job.shadows.shape_casters, job.shadows.sectors, masks, table.ravel())
