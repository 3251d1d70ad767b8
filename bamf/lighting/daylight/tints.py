"""The edges of a daylight among glass and mirrors: those of its white light, and the tinted ones that change it."""

import numpy as np

from bamf.lighting.daylight.beams import (
    ANYWHERE,
    DARK,
    direct_leg,
    follow_leg,
    frame_of,
    is_behind_one_box,
    reflected_legs,
)
from bamf.lighting.daylight.edges import EdgeFinder, Envelopes, reflected_directions, sample_directions
from bamf.lighting.daylight.envelope import Gap, close_gap, move_gap
from bamf.lighting.daylight.optics import Optics, optics_of
from bamf.lighting.daylight.outlines import FACE, LightFrame, may_be_reached, reset_outline, set_face
from bamf.lighting.daylight.strips import CROSSING, MIRROR, TINTED_EDGE, SweepScratch, add_crossing, outline_strips
from bamf.lighting.grid import TexelGrid, TexelRect
from bamf.lighting.jit import BUFFER_FULL, Floats, Records, doubled, helper, kernel
from bamf.lighting.lights import WHITE, Daylight
from bamf.lighting.optics import Mirrors, Panes
from bamf.lighting.solids.collection import Solids


class TintedEdgeFinder:
    """A finder of both kinds of edge. It reuses its arrays, so each result is valid only until the next call."""

    def __init__(self) -> None:
        self._white = EdgeFinder()
        self._edges = np.empty(4096, TINTED_EDGE)
        self._faces, self._corners = np.empty(256, FACE), np.empty(256, FACE)
        self._crossings = np.empty(256, CROSSING)

    def find(
        self,
        occluders: Solids,
        glass: Panes,
        mirrors: Mirrors,
        sun: Daylight,
        share: slice,
        grid: TexelGrid,
        region: TexelRect,
    ) -> tuple[Records, Records]:
        """Return the EDGE and the TINTED_EDGE records for a share of a daylight's directions."""
        directions, reflects = sample_directions(sun)[share].copy(), sun.is_reflected and len(mirrors) > 0
        scene = occluders.bvh, occluders.shape_table(), directions, grid, region
        edges, envelopes = self._white.find_with_envelopes(*scene) if glass else (self._white.find(*scene), None)
        if not (glass or reflects):
            return edges, self._edges[:0]
        optics = optics_of(occluders, glass, mirrors)
        while True:
            scratch = SweepScratch.with_room(len(self._crossings), len(optics.panes.colors))
            work = self._faces, self._corners, self._crossings, scratch, self._edges
            count = _tint_direct_light(optics, envelopes, directions, grid, region, *work) if envelopes else 0
            if reflects and count != BUFFER_FULL:
                reflected = reflected_directions(sun)
                weight = len(sample_directions(sun)) / len(reflected)
                count = _reflect(optics, reflected[share].copy(), weight, grid, region, *work, count)
            if count != BUFFER_FULL:
                return edges, self._edges[:count]
            self._faces, self._corners, self._crossings, self._edges = map(
                doubled, (self._faces, self._corners, self._crossings, self._edges)
            )


@kernel
def _tint_direct_light(
    optics: Optics,
    envelopes: Envelopes,
    directions: Floats,
    grid: TexelGrid,
    region: TexelRect,
    faces: Records,
    corners: Records,
    crossings: Records,
    scratch: SweepScratch,
    edges: Records,
) -> int:
    """Write the edges of what glass takes from the direct light, and return how many, or BUFFER_FULL."""
    # Literals would compile the kernels that are given them once more.
    count = none = int(np.int64(0))
    yes, no = bool(np.bool_(True)), bool(np.bool_(False))
    for index in range(len(directions)):
        frame = frame_of(directions[index, 0], directions[index, 1], grid, region)
        first, end = envelopes.bounds[index + 1], envelopes.bounds[index]
        if 2 * (end - first) + 2 > len(faces):
            return BUFFER_FULL
        leg, gap = direct_leg(frame), _load_envelope(envelopes, first, end, frame, faces)
        gap, size = follow_leg(optics.panes, yes, leg, frame, faces, gap, corners, crossings, none)
        if size > 0:
            envelope, rays = faces[close_gap(faces, gap) :], (leg.low, leg.high)
            count = outline_strips(
                frame,
                rays,
                envelope,
                crossings,
                size,
                optics.panes.colors,
                WHITE,
                no,
                scratch,
                edges,
                count,
            )
        if size == BUFFER_FULL or count == BUFFER_FULL:
            return BUFFER_FULL
    return count


@helper
def _load_envelope(envelopes: Envelopes, first: int, end: int, frame: LightFrame, faces: Records) -> Gap:
    """Copy an envelope to the end of `faces`, in the form that outlines.py uses, and return its gap."""
    at, _ = reset_outline(faces, frame)
    low, at = at, len(faces) - 1
    for i in range(end - 2, first - 1, -1):
        if len(envelopes.faces):
            at -= 1
            faces[at] = envelopes.faces[i]
            continue
        # A box stops rays with its left face up to its corner, and then with its top. One outside the region is at 0.
        box, last = envelopes.segments[i], envelopes.segments[i + 1].start
        ray, depth = box.left * frame.dy - box.top * frame.dx, box.left * frame.dx + box.top * frame.dy
        if ray < last:
            at -= 1
            slope = frame.dx / frame.dy if box.top else 0.0
            set_face(faces[at], max(ray, box.start), ray, depth if box.top else DARK, slope)
        if box.start < ray:
            at -= 1
            slope = -frame.dy / frame.dx if box.left else 0.0
            set_face(faces[at], box.start, ray, depth if box.left else DARK, slope)
    return low, at


@kernel
def _reflect(
    optics: Optics,
    directions: Floats,
    weight: float,
    grid: TexelGrid,
    region: TexelRect,
    faces: Records,
    corners: Records,
    crossings: Records,
    scratch: SweepScratch,
    edges: Records,
    count: int,
) -> int:
    """Append the edges of the light that each mirror reflects, and return their new number, or BUFFER_FULL.

    Each direction carries `weight` times the light of a direct one.
    """
    colors = optics.mirror_colors
    for mirror in range(len(colors) if len(directions) else 0):
        if is_behind_one_box(optics.occluders, optics.mirror_ends[mirror], directions, grid):
            continue
        color = colors[mirror, 0] * weight, colors[mirror, 1] * weight, colors[mirror, 2] * weight
        for index in range(len(directions)):
            legs = reflected_legs(optics.mirror_ends[mirror], directions[index, 0], directions[index, 1], grid, region)
            beam = legs[1]
            frame, low, high = beam.frame, beam.low, beam.high
            if not low < high:
                continue
            gap, is_lit = reset_outline(faces, frame), True
            start = beam.depth + beam.slope * (low - beam.anchor)
            size = add_crossing(crossings, 0, low, high, start, beam.slope, MIRROR, 0)
            # The occluders of both legs come first, so that panes in their shadows are passed over.
            for stage in range(4):
                shapes, leg = optics.panes if stage >= 2 else optics.occluders, legs[stage % 2]
                gap, size = follow_leg(shapes, stage >= 2, leg, frame, faces, gap, corners, crossings, size)
                if size == BUFFER_FULL:
                    return BUFFER_FULL
                gap = move_gap(faces, gap, low)
                is_lit = may_be_reached(faces, gap, frame, low, high, ANYWHERE, ANYWHERE)
                if not is_lit:
                    break
            if is_lit:
                envelope = faces[close_gap(faces, gap) :]
                count = outline_strips(
                    frame,
                    (low, high),
                    envelope,
                    crossings,
                    size,
                    optics.panes.colors,
                    color,
                    is_lit,
                    scratch,
                    edges,
                    count,
                )
                if count == BUFFER_FULL:
                    return BUFFER_FULL
    return count
