import numpy as np

from bamf.lighting.cache import SHOWN, STEADY, Job
from bamf.lighting.cpu.daylight import mark_steps, sum_steps
from bamf.lighting.cpu.tiles import TILE_SHAPE, Daylight, Room, add_lamps, start_steady
from bamf.lighting.cpu.worker_pool import Crew
from bamf.lighting.daylight.edges import EdgeFinder, directions
from bamf.lighting.grid import TILE, Region
from bamf.lighting.jit import Floats
from bamf.lighting.pixels import FULL_LIGHT, LightMap
from bamf.lighting.renderer import Renderer


class CpuRenderer(Renderer):
    backend = "cpu"

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size)
        width, height = self.light_map_size
        self._crew = Crew()
        self.device = f"numba, {self._crew.size} threads"
        self._steady = np.zeros((height // TILE, width // TILE, *TILE_SHAPE), np.uint16)
        self._shown = np.zeros((3, height, width), np.uint16)
        self._edge_finders = [EdgeFinder() for _ in range(self._crew.size)]
        self._steps = np.empty((self._crew.size, height, width + 1), np.uint8)
        self._counts = np.empty((0, height, width), np.uint8)

    def finish(self) -> None:
        """Painting is done by the time `render` returns."""

    def read_light_map(self) -> LightMap:
        return self._shown

    def _release(self) -> None:
        self._crew.dismiss()

    def _paint(self, job: Job) -> None:
        daylight, most = self._count_daylight(job), job.shadows.most_casters()
        shown = self._shown.view(np.complex128)

        def paint_share(member: int) -> None:
            # Neighbouring tiles cost about the same, so dealing them out in turn is fair.
            tiles = job.tiles[member :: self._crew.size].copy()
            room = Room.for_casters(most)
            if job.light_map == STEADY:
                start_steady(self._steady, tiles, job.ambient, daylight, room)
            add_lamps(self._steady, shown, job.light_map == SHOWN, job.grid, tiles, job.shadows, job.emitter_ids, room)

        self._crew.run(paint_share)

    def _count_daylight(self, job: Job) -> Daylight:
        region = job.region()
        if len(self._counts) < len(job.daylights):
            self._counts = np.empty((len(job.daylights), *self._counts.shape[1:]), np.uint8)
        colors = np.empty((len(job.daylights), 3), np.float32)
        for index, sun in enumerate(job.daylights):
            ways = directions(sun)
            colors[index] = np.multiply(sun.color, FULL_LIGHT / len(ways))
            self._count_ways(job, region, ways, index)
        return Daylight(self._counts.view(np.complex128), colors, region)

    def _count_ways(self, job: Job, region: Region, ways: Floats, index: int) -> None:
        bvh, size = job.solids.bvh, self._crew.size

        def mark_share(member: int) -> None:
            edges = self._edge_finders[member].find(bvh, ways[member::size].copy(), job.grid, region)
            mark_steps(edges, region, self._steps[member])

        self._crew.run(mark_share)
        self._crew.run(lambda member: sum_steps(self._steps, region, member, size, self._counts[index]))
