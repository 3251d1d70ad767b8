"""The renderer of the CPU back end, which shares each paint job among its workers."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from bamf.lighting.cache import FINAL, STATIC, PaintJob
from bamf.lighting.cpu.daylight import COLUMNS_PER_WORD, mark_steps, sum_steps
from bamf.lighting.cpu.lamps import Sums
from bamf.lighting.cpu.tiles import TILE_SHAPE, DaylightCounts, KeptShading, Scratch, add_lamps, fill_static_tiles
from bamf.lighting.cpu.tinted_daylight import TintedTiles
from bamf.lighting.daylight.edges import sample_directions
from bamf.lighting.daylight.tints import TintedEdgeFinder
from bamf.lighting.grid import TILE_SIDE, TexelRect
from bamf.lighting.jit import Records
from bamf.lighting.pixels import FULL_LIGHT, LightMap
from bamf.lighting.renderer import Renderer
from bamf.lighting.worker_pool import WorkerPool

if TYPE_CHECKING:
    from bamf.lighting.bounce.tiles import BounceJob
    from bamf.lighting.cpu.bounce import BouncePainter

# The shading of this many flickering emitters is kept for each tile, or of fewer if it would pass that many texels.
_KEPT_SLOTS, _MAX_KEPT_TEXELS = 16, 2**26
_CACHE_LINE = 128  # in bytes, which is one row of a tile


def _aligned_zeros(shape: tuple[int, ...]) -> Sums:
    """Return a layer in which no two tiles share a cache line, for which their workers would contend."""
    size = 2 * math.prod(shape)
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(np.uint16).reshape(shape)


class CpuRenderer(Renderer):
    """A renderer that keeps both layers of the light map in main memory."""

    backend = "cpu"

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size)
        width, height = self.light_map_size
        self._workers = WorkerPool()
        self.device = f"numba, {self._workers.size} threads"
        self._static = np.zeros((height // TILE_SIDE, width // TILE_SIDE, *TILE_SHAPE), np.uint16)
        self._final = _aligned_zeros((3, height, width))
        self._kept = KeptShading.with_slots(self._static.shape[:2], 0)
        self._edge_finders = [TintedEdgeFinder() for _ in range(self._workers.size)]
        self._steps = np.empty((self._workers.size, height, width // COLUMNS_PER_WORD + 1), np.uint64)
        self._counts = np.empty((0, height, width), np.uint8)
        self._tinted = TintedTiles(self.light_map_size, self._workers)

    def finish(self) -> None:
        """Do nothing, since painting is done by the time `render` returns."""

    def read_light_map(self) -> LightMap:
        return self._bounce_painter.layer if self._bounce else self._final

    @cached_property
    def _bounce_painter(self) -> "BouncePainter":
        from bamf.lighting.cpu.bounce import BouncePainter

        return BouncePainter(self._workers, _aligned_zeros(self._final.shape))

    def _paint_bounce(self, job: "BounceJob") -> None:
        self._bounce_painter.paint(job, self._final)

    def _release(self) -> None:
        self._workers.shutdown()

    def _paint(self, job: PaintJob) -> None:
        if not self._kept.keys.size and job.is_flickering.any():
            slots = min(_KEPT_SLOTS, _MAX_KEPT_TEXELS // self._final[0].size)
            self._kept = KeptShading.with_slots(self._static.shape[:2], slots)
        daylight = self._count_daylight(job)
        max_casters = job.shadows.max_casters()
        final = self._final.view(np.complex128)

        def paint_share(worker: int) -> None:
            # Neighbouring tiles cost about the same, so round-robin balances the load.
            tiles = job.tiles[worker :: self._workers.size].copy()
            scratch = Scratch.for_casters(max_casters)
            if job.layer == STATIC:
                fill_static_tiles(self._static, tiles, daylight, scratch)
                self._tinted.add_to(self._static, tiles, daylight.region)
            lamps = job.shadows, job.emitter_ids, job.is_flickering, self._kept
            layers = self._static, final, job.layer == FINAL, job.is_over_black
            add_lamps(*layers, job.ambient, job.grid, tiles, *lamps, scratch)

        self._workers.run(paint_share)

    def _count_daylight(self, job: PaintJob) -> DaylightCounts:
        region = job.region
        self._tinted.clear()
        if len(self._counts) < len(job.daylights):
            self._counts = np.empty((len(job.daylights), *self._counts.shape[1:]), np.uint8)
        colors = np.empty((len(job.daylights), 3), np.float32)
        for index, sun in enumerate(job.daylights):
            colors[index] = np.multiply(sun.color, FULL_LIGHT / len(sample_directions(sun)))
            tinted = self._count_directions(job, region, index)
            if any(map(len, tinted)):
                self._tinted.take(tinted, region, self._counts[index], colors[index])
        return DaylightCounts(self._counts.view(np.complex128), colors, region)

    def _count_directions(self, job: PaintJob, region: TexelRect, index: int) -> list[Records]:
        """Count daylight `index`'s directions that reach each texel, and return each worker's tinted edges.

        Workers split the directions, then the rows.
        """
        scene = job.solids, job.glass, job.mirrors, job.daylights[index]
        size = self._workers.size

        def mark_share(worker: int) -> Records:
            edges, tinted = self._edge_finders[worker].find(*scene, slice(worker, None, size), job.grid, region)
            mark_steps(edges, region, self._steps[worker])
            return tinted

        tinted = self._workers.run(mark_share)
        self._workers.run(
            lambda worker: sum_steps(self._steps, region, worker, size, self._counts[index].view(np.uint64))
        )
        return tinted
