"""What each site sees, as links to patches. A link's weight is the form factor times the fading over its length.

Chunks are visited in rings of equal Manhattan distance. A ray crosses those in order, so a sector that one ring has
closed needs no later ring, and a change in a later ring leaves the site's links as they are.
"""

import math
from typing import NamedTuple

import numpy as np

from bamf.lighting.bounce.envelope import (
    OPEN,
    SPAN,
    bearing,
    cover,
    diamond_angle,
    open_envelope,
    sectors_between,
    sectors_of_box,
)
from bamf.lighting.bounce.faces import tint_along
from bamf.lighting.bounce.layout import (
    BLOCKER,
    DONE,
    LINKS_FULL,
    NEAR_RINGS,
    PANE,
    RINGS,
    SCRATCH_FULL,
    SECTORS,
    USED_LINKS,
    WALL,
    Outlines,
    Scale,
    Tables,
    chunk_slot,
)
from bamf.lighting.jit import BUFFER_FULL, Floats, Ints, Record, Records, helper, kernel

# A link that is fainter than this is dropped, and so is whatever shows through a crack that rounding has opened.
_FAINTEST = 2.0**-14
# A mirror that lies on a wall's face counts as this much nearer, and so hides it.
_BLOCKER_BIAS = 1 + 1e-8
# A site's links get this much room to spare, so that they can mostly be replaced where they are.
_SPARE_LINKS = 2
_SLACK = 1 / 16  # A patch whose ends are both this many cells out of reach is wholly so.
_PARTS = 8  # A site's place in its chunk is rounded to this many parts a side, to look up where other chunks lie.
_BATCH = 32  # Workers take turns at this many sites.


class Envelope(NamedTuple):
    """The scratch arrays of one worker."""

    spans: Records
    open_counts: Ints  # how many spans of each sector are open
    patches: Ints  # those of one ring that may be in sight
    angles: Floats  # the diamond angles of their ends

    @classmethod
    def for_spans(cls, count: int) -> "Envelope":
        return cls(
            np.empty(count, SPAN), np.empty(SECTORS + 1, np.int64), np.empty(count, np.int64), np.empty((count, 2))
        )


class Neighbours(NamedTuple):
    """The chunks that may be within reach of a site, ring by ring."""

    offsets: Ints  # the columns and rows from the site's chunk to each
    ring_starts: Ints  # Ring i is offsets[ring_starts[i]:ring_starts[i + 1]].
    sectors: Ints  # by the row and column of the part of its chunk that the site is in, the sectors in which each lies

    @classmethod
    def of(cls, scale: Scale) -> "Neighbours":
        side = np.arange(-scale.rings, scale.rings + 1)
        offsets = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
        rings = abs(offsets).sum(axis=1)
        offsets, sectors = offsets[rings.argsort(kind="stable")], np.empty((_PARTS, _PARTS, len(offsets)), np.int64)
        _find_sectors(offsets, scale.reach / scale.chunk, sectors)
        return cls(offsets, np.sort(rings).searchsorted(np.arange(RINGS + 1)), sectors)


@kernel
def _find_sectors(offsets: Ints, reach: float, sectors: Ints) -> None:
    """Write the sectors in which any point of each part of a chunk could see each other chunk. A chunk's side is 1."""
    side = 1 + 1 / _PARTS
    for row in range(_PARTS):
        for column in range(_PARTS):
            for index in range(len(offsets)):
                left, top = offsets[index, 0] - (column + 1) / _PARTS, offsets[index, 1] - (row + 1) / _PARTS
                sectors[row, column, index] = sectors_of_box(left, top, left + side, top + side, reach)


@kernel
def list_unlinked(tables: Tables, scale: Scale, neighbours: Neighbours, sites: Ints, now: int, unlinked: Ints) -> int:
    """List those of some sites whose links are missing or out of date, and return their number."""
    count = 0
    for index in sites:
        if _has_right_links(tables, scale, neighbours, tables.sites[index]):
            tables.sites[index].checked_at = now
        else:
            unlinked[count], count = index, count + 1
    return count


@kernel
def link_sites(
    tables: Tables,
    panes: Outlines,
    scale: Scale,
    neighbours: Neighbours,
    sites: Ints,
    now: int,
    worker: int,
    workers: int,
    envelope: Envelope,
) -> int:
    """Link one worker's share of the sites, apart from any that an earlier call has linked `now`."""
    for first in range(worker * _BATCH, len(sites), workers * _BATCH):
        for index in sites[first : first + _BATCH]:
            site = tables.sites[index]
            if site.checked_at != now:
                count, sees_glass = _look_round(tables, scale, neighbours, site, envelope)
                if count == BUFFER_FULL:
                    return SCRATCH_FULL
                if tables.used[USED_LINKS + worker] + 3 * count + _SPARE_LINKS > tables.links.shape[1]:
                    return LINKS_FULL
                _store_links(tables, panes, scale, index, envelope.spans, sees_glass, worker)
                site.checked_at = now
    return DONE


@helper
def _place_of(site: Record, scale: Scale, neighbours: Neighbours) -> tuple[int, int, Ints]:
    """Return the column and row of a site's chunk, and the sectors in which each neighbour lies."""
    x, y = math.floor(site.x / scale.chunk * _PARTS), math.floor(site.y / scale.chunk * _PARTS)
    return x // _PARTS, y // _PARTS, neighbours.sectors[y % _PARTS, x % _PARTS]


@helper
def _has_right_links(tables: Tables, scale: Scale, neighbours: Neighbours, site: Record) -> bool:
    """Return whether a site has links, and has no patch in sight that changed after them."""
    column, row, sectors = _place_of(site, scale, neighbours)
    if site.checked_at == 0 or site.checked_at >= tables.chunks[chunk_slot(column, row)].near_changed_at:
        return bool(site.checked_at != 0)
    for index in range(len(sectors)):
        right, down = neighbours.offsets[index, 0], neighbours.offsets[index, 1]
        chunk = tables.chunks[chunk_slot(column + right, row + down)]
        if chunk.changed_at > site.checked_at:
            ring = abs(right) + abs(down)
            hidden = site.closed_near[min(ring, NEAR_RINGS) - 1] if ring else 0
            seen, box = sectors[index] & ~hidden, chunk.change
            if seen and chunk.changed_before <= site.checked_at:
                far = scale.reach + _SLACK * scale.cell
                seen = sectors_of_box(box[0] - site.x, box[1] - site.y, box[2] - site.x, box[3] - site.y, far)
                seen &= ~hidden
            if seen:
                return False
    return True


@helper
def _look_round(
    tables: Tables, scale: Scale, neighbours: Neighbours, site: Record, envelope: Envelope
) -> tuple[int, bool]:
    """Build the envelope round a site. Return its number of spans or BUFFER_FULL, and whether glass is in sight."""
    spans, open_counts, listed, angles = envelope
    count, (column, row, sectors) = open_envelope(spans, open_counts), _place_of(site, scale, neighbours)
    site.checked_at = closed = 0
    x, y, far, sees_glass = site.x, site.y, scale.reach + _SLACK * scale.cell, False
    for ring in range(RINGS):
        facing = 0
        for index in range(neighbours.ring_starts[ring], neighbours.ring_starts[ring + 1]):
            if sectors[index] & ~closed:
                right, down = neighbours.offsets[index, 0], neighbours.offsets[index, 1]
                chunk = tables.chunks[chunk_slot(column + right, row + down)]
                if count + 4 * (facing + chunk.end_patch - chunk.first_patch) > len(spans):
                    return BUFFER_FULL, False
                facing, sees_glass = (
                    _list_facing(tables, chunk, x, y, far * far, listed, facing),
                    sees_glass | chunk.has_glass,
                )
        for index in range(_keep_unhidden(tables, x, y, closed, listed[:facing], angles)):
            patch, start, end = tables.patches[np.uint64(listed[index])], angles[index, 0], angles[index, 1]
            p_x, p_y, q_x, q_y = patch.p_x - x, patch.p_y - y, patch.q_x - x, patch.q_y - y
            per_area = (_BLOCKER_BIAS if patch.kind == BLOCKER else 1) / (p_x * q_y - p_y * q_x)
            near, wraps = ((q_y - p_y) * per_area, (p_x - q_x) * per_area), end < start - SECTORS / 4
            for part in range(1 + wraps):
                low, high = 0.0 if part else start, float(SECTORS) if part < wraps else end
                if low < high:
                    count, shut = cover(spans, open_counts, count, low, high, listed[index], near)
                    closed |= shut
        if ring < NEAR_RINGS:
            site.closed_near[ring] = closed
    site.closed = closed
    return count, sees_glass


@helper
def _list_facing(tables: Tables, chunk: Record, x: float, y: float, far_square: float, listed: Ints, first: int) -> int:
    """Append the opaque patches of a chunk that face a point and are near, and return the index after the last."""
    count = np.uint64(first)
    for at in range(chunk.first_patch, chunk.end_patch):
        patch, listed[count] = tables.patches[np.uint64(at)], at
        p_x, p_y, q_x, q_y = patch.p_x - x, patch.p_y - y, patch.q_x - x, patch.q_y - y
        is_near = (p_x * p_x + p_y * p_y < far_square) | (q_x * q_x + q_y * q_y < far_square)
        count += np.uint64((p_x * q_y > p_y * q_x) & is_near & (patch.kind != PANE))
    return np.int64(count)  # type: ignore[return-value]


@helper
def _keep_unhidden(tables: Tables, x: float, y: float, closed: int, listed: Ints, angles: Floats) -> int:
    """Keep the listed patches that touch an open sector, write their angles, and return their number."""
    count = np.uint64(0)
    for at in listed:
        patch = tables.patches[np.uint64(at)]
        start, end = diamond_angle(patch.p_x - x, patch.p_y - y), diamond_angle(patch.q_x - x, patch.q_y - y)
        listed[count], angles[count, 0], angles[count, 1] = at, start, end
        count += np.uint64(sectors_between(start, end) & ~closed != 0)
    return np.int64(count)  # type: ignore[return-value]


@helper
def _store_links(
    tables: Tables, panes: Outlines, scale: Scale, index: int, spans: Records, sees_glass: bool, worker: int
) -> None:
    """Turn each run of spans that share a patch into a link, or into one for each channel."""
    site, run, links = tables.sites[index], tables.runs[index], tables.links[worker]
    first = count = tables.used[USED_LINKS + worker]
    is_node, per_reach = site.normal_x == 0 and site.normal_y == 0, 1 / scale.reach
    at, (angle, x, y) = 0, bearing(0.0)
    while at != SECTORS:
        span = spans[np.uint64(at)]
        at = span.after
        while at != SECTORS and spans[np.uint64(at)].patch == span.patch:
            at = spans[np.uint64(at)].after
        end = spans[np.uint64(at)].start
        end_angle, end_x, end_y = bearing(end)
        # A node takes light evenly from all round, and a patch by the cosine, whose integral is a change of sine.
        on_patch = (site.normal_x * (end_y - y) - site.normal_y * (end_x - x)) / 2
        weight = (end_angle - angle) * (1 / math.pi) if is_node else on_patch
        angle, x, y = end_angle, end_x, end_y
        if span.patch == OPEN or tables.patches[np.uint64(span.patch)].kind != WALL:
            continue
        target = tables.patches[np.uint64(span.patch)].site
        _, to_x, to_y = bearing((span.start + end) / 2)
        distance = 1 / (span.near_x * to_x + span.near_y * to_y)
        weight *= max(1 - abs(distance) * per_reach, 0.0)
        if weight < _FAINTEST:
            continue
        if sees_glass:
            short = distance - scale.lift / 2  # A pane that is flush behind the patch is not on the way.
            for tint in tint_along(panes, scale, (site.x, site.y, site.x + to_x * short, site.y + to_y * short)):
                links[count].site, links[count].weight, count = target, weight * tint, count + 1
        else:
            links[count].site, links[count].weight, count = target, weight, count + 1
    count -= first
    if count <= site.room and site.room:
        for link in range(count):
            tables.links[run.worker, run.first + link] = links[first + link]
    else:
        run.worker, run.first, site.room = worker, first, count + _SPARE_LINKS
        tables.used[USED_LINKS + worker] += site.room
    run.end, run.is_tinted = run.first + count, sees_glass
