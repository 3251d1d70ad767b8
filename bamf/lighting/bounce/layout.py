"""The sizes and the tables of bounced light."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from bamf.lighting.jit import Floats, Ints, Records, helper, record

BOUNCES = 3
CELLS = 4  # the cells along each side of a chunk
_MOST_CELLS_IN_REACH = 24
RINGS = 2 * _MOST_CELLS_IN_REACH // CELLS + 1  # the most rings of chunks that a site can see into
NEAR_RINGS = 6  # Most of what a site cannot see is hidden by this many.
SECTORS = 64  # The directions round a site are grouped into this many sectors.
# The table of chunks is this many a side, and wraps round, so places that far apart push each other out of it.
DIRECTORY_SIDE = 512
MAX_SPAN = 64  # One request may span this many chunks, and depends on up to half as many more on each side.

# A face or a patch belongs to a wall, which bounces light, a blocker, which does not, or a pane, which lets it through.
WALL, BLOCKER, PANE = range(3)

READ_WITHIN = 0.49  # Light on a patch is read no farther from its site than this share of its length.
STILL, MOVING = range(2)  # Lamps that have changed lately are kept apart from the rest.

# A kernel that runs out of room returns which table is full, and is called again with a larger one.
DONE, SITES_FULL, TRAPEZOIDS_FULL, LINKS_FULL, SCRATCH_FULL = range(5)  # Sites and patches grow together.

CHUNK = record(
    column=np.int64,
    row=np.int64,
    version=np.int64,  # the version of the scene's geometry that it was last compared with
    signature=np.uint64,  # a hash of the geometry in it
    changed_at=np.int64,  # when its patches last changed, or 0 if it has never been cut
    changed_before=np.int64,  # when they did before that
    change=(np.float64, 4),  # the left, top, right and bottom of the last change
    near_changed_at=np.int64,  # when those of any chunk within reach last did
    lamp_signatures=(np.uint64, 2),  # the sum of the signatures of the STILL and the MOVING emitters that light it
    listed_at=np.int64,  # when the last listing that held it was begun
    fill_signature=np.uint64,  # a hash of its geometry and of its nodes' fills
    first_patch=np.int64,  # its patches are patches[first_patch:end_patch]
    end_patch=np.int64,
    first_trapezoid=np.int64,  # and its trapezoids likewise, or both -1 until they are needed
    end_trapezoid=np.int64,
    has_glass=np.bool_,
)

# A site is a point that gathers light. It is a node, whose normal is 0, or lies just off the middle of a patch.
SITE = record(
    x=np.float64,
    y=np.float64,
    normal_x=np.float64,
    normal_y=np.float64,
    checked_at=np.int64,  # when its links were last known to be right, or 0 if it has none
    listed_at=np.int64,
    room=np.int32,  # how many links fit where its links are
    closed=np.int64,  # a bit for each sector in which it sees patches all across
    closed_near=(np.int64, NEAR_RINGS),  # for each of the first rings of chunks, those that it and the nearer close
)

# Most sites are nodes, so what only a patch's site needs is kept apart, and takes no memory for those.
PATCH_SITE = record(
    daylight_versions=(np.int64, 2),  # those of the SUNLIGHT and the SKYLIGHT on it, or 0 for none
    open_to_sky=np.int64,  # the open sectors in which its SKYLIGHT lay
    chunk=np.int32,  # its place in the table of chunks, and in that of patches
    patch=np.int32,
    lamplight=(np.float64, (2, 3)),  # the light of STILL and of MOVING lamps on it, in whole steps
)

# A patch faces the side where cross(q - p, point - p) is positive.
PATCH = record(**dict.fromkeys(("p_x", "p_y", "q_x", "q_y"), np.float64), site=np.int32, kind=np.int16, cell=np.int16)

# A site's links are links[worker, first:end]. If it sees through glass, each patch has one for each channel.
LINK_RUN = record(worker=np.int32, first=np.int32, end=np.int32, is_tinted=np.int32)
LINK = record(site=np.uint32, weight=np.float32)

# Corners go top left, top right, bottom left, bottom right.
TRAPEZOID = record(top=np.float64, bottom=np.float64, x=(np.float64, 4), nodes=(np.int32, 4))

# Each site has these colours: the light of narrow daylights, wide ones and lamps on it, its albedo, and what it
# gives back after each bounce.
SUNLIGHT, SKYLIGHT, LAMPLIGHT, ALBEDO, RADIOSITY = range(5)
FILL = RADIOSITY  # A node has its fill there instead.
COLORS = RADIOSITY + BOUNCES

_Result = TypeVar("_Result")


class Workers(Protocol):
    """Some threads that each take a share of a job."""

    size: int

    def run(self, work: Callable[[int], _Result]) -> list[_Result]:
        """Call `work` with each worker's index, and wait for all."""


class OneWorker:
    """The calling thread alone."""

    size = 1

    def run(self, work: Callable[[int], _Result]) -> list[_Result]:
        return [work(0)]


class Scale(NamedTuple):
    """The lengths that follow from a reach."""

    reach: float
    cell: float  # a power of two, so that walls on a grid of tiles seldom cross a cell
    chunk: float
    lift: float  # how far a site keeps from every face
    skin: float  # how much larger solids are for the light that falls on patches
    tolerance: float  # Faces that are nearer than this touch.
    rings: int  # how many chunks the reach spans

    @classmethod
    def of(cls, reach: float) -> "Scale":
        fraction, exponent = math.frexp(reach / _MOST_CELLS_IN_REACH)
        cell = math.ldexp(1, exponent - (fraction == 0.5))
        rings = math.ceil(reach / (CELLS * cell))
        return cls(reach, cell, CELLS * cell, cell / 2**10, cell / 2**14, cell / 2**20, rings)


class Tables(NamedTuple):
    """All that is kept. `sites`, `patch_sites`, `runs` and each plane of `colors` have a row for each site."""

    chunks: Records
    sites: Records
    patch_sites: Records
    patches: Records
    runs: Records
    colors: NDArray[np.float32]  # shaped (COLORS, sites, 4), where the last of the four is padding
    trapezoids: Records
    links: Records  # a row for each worker
    node_table: NDArray[np.int32]  # a hash table of the nodes by position, which holds each one's index plus 1
    used: Ints  # how many sites, patches and trapezoids there are, and then how many links each worker has


USED_SITES, USED_PATCHES, USED_TRAPEZOIDS, USED_LINKS = range(4)


class Outlines(NamedTuple):
    """Some solids or panes, in one form for every kind of scene, so that each kernel is compiled once."""

    bvh: Records
    shapes: Records  # a SHAPE for each node of the BVH, or none if all are boxes
    vertices: Floats
    rows: Ints  # for each node, its row of `colors`
    colors: Floats
    mirrors: tuple[int, int]  # the first of the rows that are mirrors, and the one after the last


@helper
def chunk_slot(column: int, row: int) -> int:
    return (row & DIRECTORY_SIDE - 1) * DIRECTORY_SIDE + (column & DIRECTORY_SIDE - 1)


@helper
def add_site(tables: Tables, x: float, y: float, normal_x: float, normal_y: float) -> int:
    """Append a site that has no links yet, and return its index. There must be room for it."""
    index = int(tables.used[USED_SITES])
    tables.used[USED_SITES] += 1
    site = tables.sites[index]
    site.x, site.y, site.normal_x, site.normal_y = x, y, normal_x, normal_y
    site.checked_at = site.listed_at = site.room = 0
    return index
