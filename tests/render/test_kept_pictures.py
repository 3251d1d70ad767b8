"""What the painter keeps from frame to frame never shows: a frame is the same as one for which nothing was kept."""

import numpy as np
import pytest
from helpers.recording import Recording
from helpers.support import DIM

from bamf.art.sprites import sprite_picture
from bamf.render.compose import wall_faces
from bamf.render.cover.cover_layer import CoverLayer
from bamf.render.cover.last_seen import LastSeen
from bamf.render.draw.chunks import ChunkCache
from bamf.render.draw.picture_group import PictureGroup
from bamf.render.draw.rays import Visibility
from bamf.render.overlay.markers import MarkerPainter
from bamf.render.view import View
from bamf.render.world.entities import EntityIndex

ROOMS = """
    ########################################
    #.....*.....#.........*.......m........#
    #...........D..z..............m...H....#
    #.@s.b.$..C.D...C...$....s....m.G.H..E.#
    ########################################
"""
LEGEND = (
    "s = switch wires=D,z; D = shutter; z = reflector angle=45; b = sandbag; m = mirror; C = checkpoint; H = ladder; "
    "E = exit"
)
# Each of these attributes holds the key of something that is kept.
KEYS = {
    PictureGroup: "_key",
    EntityIndex: "_sighted",
    LastSeen: "_watched_key",
    MarkerPainter: "_remembered_key",
    CoverLayer: "_reflectors_key",
}


def pictures():
    """Return pictures of a walk past things that change, a rewind and a restart, in a view that scrolls and zooms."""
    recording, taken = Recording(ROOMS, LEGEND, DIM), []
    for frame in recording.play("0 +right; 4 +use; 8 -use; 20 +carry; 22 -carry; 60 +carry; 62 -carry; 170 end"):
        if (tick := frame.state.tick) % 10 == 0:
            recording.view = View(tick - 40, tick % 7 - 9, (200, 90), 15 if tick % 80 else 11)
            taken.append(recording.picture())
    assert frame.state.taken and frame.state.devices.thrown and frame.state.devices.turned
    while recording.session.run.state.taken:
        recording.session.rewind(0.1)
    taken.append(recording.picture())
    recording.session.go_back(to_the_start=True)
    return np.array([*taken, recording.picture()])


@pytest.fixture(scope="module")
def kept():
    return pictures()


def test_sprites_markers_memories_and_wall_faces_follow_every_change(kept, monkeypatch):
    owners, forgotten = set(), property(lambda _: None, lambda owner, _: owners.add(type(owner)))
    for owner, key in KEYS.items():
        monkeypatch.setattr(owner, key, forgotten, raising=False)
    monkeypatch.setattr(wall_faces, "_WINDOW_STEP", 1)
    assert np.array_equal(kept, pictures())
    assert owners == KEYS.keys()


def test_a_remembered_room_is_the_same_whether_or_not_its_scenery_is_copied_from_the_world(kept, monkeypatch):
    monkeypatch.setattr(ChunkCache, "copy_to", lambda *_: False)
    assert abs(kept - pictures()).max() <= 2


def test_a_sprite_half_way_between_two_pixels_does_not_jitter_as_the_view_scrolls():
    lefts = [sprite_picture("key", (37.5 - scroll, 50), 25)[1].left + scroll for scroll in range(4)]
    assert len(set(lefts)) == 1


@pytest.mark.parametrize("actions", ["1 end", "0 +right; 4 +use; 8 -use; 150 end"])
def test_points_are_seen_alike_in_a_crowd_singly_and_in_groups(actions):
    sight = Visibility(Recording(ROOMS, LEGEND).after(actions).session.frame())
    points = np.random.default_rng(1).uniform((0, 0), (40, 5), (200, 3, 2))
    together = sight.sees(points)
    assert 0 < together.sum() < together.size
    assert together.tolist() == [sight.sees(group).tolist() for group in points]
    assert together.any(axis=1).tolist() == sight.sees_groups(points).tolist()
