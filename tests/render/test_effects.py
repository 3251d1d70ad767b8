"""What is only for show: it must move well, tell the truth, and leave nothing behind."""

import math

import numpy as np
import pygame
import pytest
from helpers.support import BRIGHT, DARK, DIM, replay_of, runtime_of

from bamf.app.session import Session
from bamf.art.characters.figures import pose_figure
from bamf.geometry import TILE
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.brush import Brush
from bamf.render.draw.rays import Visibility
from bamf.render.draw.surfaces import opaque_surface
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.render.world.actors import guard_pose, thief_pose
from bamf.replay.timeline import RetryMode, Run

SCALE = 10


def hall(floor, height=9):
    width = len(floor)
    return "\n".join(["#" * width, *["#" + "." * (width - 2) + "#"] * height, floor, "#" * width])


EMPTY = hall("#...@..................#")
GUARDED = hall("#...@.G................#")
TAKEDOWN = "0 +sneak; 0 +right; 16 -right; 22 +use; 130 end"
LOUD_DROP = "0 teleport 6 3; 90 end"


class Film:
    """Plays a tick a frame, through a view that does not move."""

    def __init__(self, rows, legend="", light=BRIGHT, looks=None, mode=RetryMode.CHECKPOINTS, backend="cpu"):
        self.session = Session(Run(runtime_of(rows, legend, light), mode))
        self.effects, level = self.session.painter.effects, self.session.run.runtime.level
        self.session.painter.display = looks or DisplaySettings()
        self.view, self._backend = View(0, 0, (level.width * SCALE, level.height * SCALE), SCALE), backend
        self._compositor = None

    def play(self, actions):
        for command in replay_of(actions).commands():
            self.session.play(1 / 60 + 1e-9, lambda command=command: command)
            yield self.session.frame()

    def after(self, actions):
        for frame in self.play(actions):
            self.effects.animator.thief(frame)
        return self

    def picture(self):
        self._compositor = self._compositor or open_compositor(self._backend, self.view.size)
        self.session.paint(self._compositor, self.view, self.session.frame(), lambda _: None)
        return pygame.surfarray.array3d(self._compositor.picture()).astype(int)

    def effects_alone(self):
        sheet = pygame.Surface(self.view.size, pygame.SRCALPHA)
        self.effects.draw(Brush(sheet, self.view), Visibility(self.session.frame()))
        return pygame.surfarray.array3d(sheet).astype(int) * pygame.surfarray.array_alpha(sheet)[..., None] // 255


def violet(picture):
    return picture[..., 2] - picture[..., 1] > 25


def around(picture, x, y, reach=1.5):
    return picture[
        round((x - reach) * SCALE) : round((x + reach) * SCALE), round((y - reach) * SCALE) : round((y + reach) * SCALE)
    ]


def test_a_teleport_leaves_smoke_at_both_ends_and_a_trail_between_and_then_nothing():
    film = Film(EMPTY).after("0 teleport 18 10.1; 4 end")
    assert all(violet(around(film.effects_alone(), x, 10)).sum() > 10 for x in (4.5, 13, 18))
    film.after("14 end")
    assert [violet(around(film.effects_alone(), x, 10)).any() for x in (4.5, 13, 18)] == [True, False, True]
    assert not film.after("60 end").effects_alone().any()


@pytest.mark.parametrize("light", [DARK, BRIGHT])
@pytest.mark.parametrize("every", [2, 6, 15])
def test_rapid_teleports_do_not_flash_the_screen(light, every):
    film = Film(hall("#...@" + "." * 58 + "#", height=33), light=light)
    hops = [f"{10 + hop * every} teleport {(58, 6, 40)[hop % 3]} 34.1" for hop in range(60 // every)]
    brightness = [film.picture().mean() / 255 for _ in film.play("; ".join([*hops, "75 end"]))]
    assert film.session.run.state.tally.teleports == len(hops)
    assert np.ptp(brightness) < 0.01


def test_smoke_is_not_shown_where_he_can_no_longer_see():
    def smoke_at_the_start(middle):
        rows = "\n".join(["#" * 24, *["#" + "." * 22 + "#"] * 4, *[f"#..........{middle}...........#"] * 5])
        film = Film(f"{rows}\n#...@......{middle}...........#\n{'#' * 24}")
        film.after("0 teleport 10 2; 1 teleport 17 2; 2 teleport 17 10.1; 4 end")
        assert film.session.run.state.tally.teleports == 3
        return violet(around(film.effects_alone(), 4.5, 10)).any()

    assert smoke_at_the_start("|")
    assert not smoke_at_the_start("#")


def test_both_back_ends_show_the_same_smoke(gl):
    on_cpu, on_gl = (Film(EMPTY, backend=each).after("0 teleport 18 8; 6 end").picture() for each in ("cpu", gl))
    assert abs(around(on_cpu, 4.5, 10) - around(on_gl, 4.5, 10)).max() <= 6


def shakes(film, actions):
    return [math.hypot(*film.effects.shake) for _ in film.play(actions)]


def test_the_screen_shakes_a_little_for_a_loud_landing_or_a_shot_and_then_rests():
    for sizes in shakes(Film(EMPTY), LOUD_DROP), shakes(Film(GUARDED, "G = guard facing=left"), "120 end"):
        assert 0.03 < max(sizes) < 0.3
        assert sizes[0] == sizes[-1] == 0


def test_the_screen_does_not_shake_for_a_teleport_or_a_jump():
    assert not any(shakes(Film(EMPTY), "0 teleport 18 9; 40 +jump; 110 end"))


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_drops_shake_squash_and_trails(reduced):
    film = Film(EMPTY, looks=DisplaySettings(reduced_motion=reduced))
    has_trail = violet(around(film.after("0 teleport 18 10.1; 4 end").effects_alone(), 13, 10)).any()
    frames = [(film.effects.animator.thief(each).figure.stretch, film.effects.shake) for each in film.play(LOUD_DROP)]
    squashes, is_shaken = min(frames)[0] < 1, any(shake != (0, 0) for _, shake in frames)
    assert [has_trail, squashes, is_shaken] == [not reduced] * 3


def test_a_harder_landing_squashes_him_more():
    def flattest(height):
        film = Film(EMPTY)
        return min(
            film.effects.animator.thief(each).figure.stretch for each in film.play(f"0 teleport 6 {height}; 90 end")
        )

    assert flattest(3) < flattest(7.5) - 0.03


def test_a_retry_clears_it_all():
    film = Film(GUARDED, "G = guard facing=left")
    next(frame for frame in film.play("120 end") if frame.state.death)
    assert film.effects_alone().any()
    film.session.go_back(to_the_start=True)
    assert (film.effects_alone().any(), film.effects.shake) == (False, (0, 0))


def longest_jump(stances):
    heads = [(stance.hip[1], stance.lean) for stance in stances]
    return np.abs(np.diff(heads, axis=0)).max()


def test_a_guard_struggles_and_then_falls_over_several_frames():
    film = Film(GUARDED, "G = guard facing=right")
    frames = [(guard_pose(each, 0), film.effects.animator.guard(each, 0)) for each in film.play(TAKEDOWN)]
    assert list(dict.fromkeys(cue.pose for cue, _ in frames)) == ["idle", "struggle", "down"]
    assert longest_jump([actor.figure.keyframe for _, actor in frames]) < 15
    assert frames[-1][1].figure == frames[-1][0].figure


def test_rewinding_stands_a_guard_up_at_once():
    film = Film(GUARDED, "G = guard facing=right", mode=RetryMode.REWIND)
    for frame in film.play(TAKEDOWN.replace("130", "80")):
        film.effects.animator.guard(frame, 0)
    assert guard_pose(frame, 0).pose == "down"
    while guard_pose(frame, 0).pose == "down":
        film.session.rewind(1 / 60)
        shown = film.effects.animator.guard(frame := film.session.frame(), 0)
    assert shown.figure == guard_pose(frame, 0).figure


def test_a_turning_guard_looks_round_at_once_and_his_body_follows():
    film = Film(GUARDED, "G = guard facing=right", DARK)
    frames = [
        (each.state.guards[0], film.effects.animator.guard(each, 0)) for each in film.play("0 teleport 4 10.1; 60 end")
    ]
    assert all(guard.facing == actor.facing for guard, actor in frames)
    twists = [actor.figure.twist for guard, actor in frames if guard.facing < 0]
    assert twists == sorted(twists)
    assert (twists[0] < -0.5, twists[-1], len(set(twists)) > 8) == (True, 1, True)


def test_his_hands_stay_on_the_ledge_that_he_climbs():
    rows = "\n".join([*["." * 12] * 5, *[".......#####"] * 3, "....@..#####", "#" * 12])
    cues = [thief_pose(each) for each in Film(rows).play("0 +right; 0 +jump; 90 end")]
    hands = [cue.feet[1] / TILE - cue.figure.keyframe.near_hand[1] / 100 for cue in cues if cue.pose == "mantle"]
    assert hands[1:7] == pytest.approx([5] * 6, abs=0.15)


def test_a_thief_who_is_shot_in_the_air_comes_down():
    film = Film(hall("#...@.......G..........#"), "G = guard facing=left")
    frames = [(each, film.effects.animator.thief(each)) for each in film.play("45 +jump; 140 end")]
    frame, actor = frames[-1]
    assert frame.thief.y < 10 * TILE
    assert (actor.feet[1], actor.figure) == (11 * TILE, pose_figure("thief", "dead", 0))


def test_the_light_band_shows_by_shape():
    def marks_over_his_head(light):
        film = Film(EMPTY, light=light).after("2 end")
        film.view = View(0, 0, (400, 480), 40)
        with_him = film.picture()
        return (with_him != film.after("0 teleport 20 10.1; 80 end").picture()).any(axis=2)[140:220, 320:364].sum()

    assert 0 == marks_over_his_head(DARK) < marks_over_his_head(DIM) < marks_over_his_head(BRIGHT)


@pytest.mark.parametrize("kind", ["loot", "safe", "key", "captive", "checkpoint", "exit", "door", "lamp on=no"])
def test_things_show_in_the_dark_but_not_behind_a_wall(kind):
    def difference(middle):
        rows = "\n".join(["#" * 16, *[f"#.....{middle}........#"] * 3, f"#.@...{middle}....x...#", "#" * 16])
        with_it, without = Film(rows, f"x = {kind}", DARK).picture(), Film(rows.replace("x", "."), "", DARK).picture()
        return abs(with_it - without)[8 * SCALE :, : 5 * SCALE].max()

    assert difference("|") > 50
    assert difference("#") == 0


def test_a_cone_is_only_lines_and_leaves_the_dark_dark():
    inside = (
        Film(hall("#.G...................@#"), "G = guard facing=right", DARK).picture()[50:180, 60:105].max(axis=2)
    )
    assert inside.max() > 100
    assert (inside > np.median(inside) + 25).mean() < 0.05


def test_a_stroke_is_the_same_on_a_frame_as_on_a_clear_sheet_over_it():
    view, frame, under = View(0, 0, (40, 40), 10), opaque_surface((40, 40)), opaque_surface((40, 40))
    sheet = pygame.Surface((40, 40), pygame.SRCALPHA)
    sheet.fill((0, 0, 0, 1))
    for surface in frame, under:
        surface.fill((200, 90, 20))
    for brush in Brush(frame, view), Brush(sheet, view):
        brush.discs((0, 40, 255), [(2, 2), (-1, 9)], 1.5, 0.6, softness=0.5)
        brush.line((255, 255, 255), [(-3, 1), (2, 2), (9, 6)], [0.1, 0.5, 0], [0.2, 0.7, 1])
    assert frame.get_at((20, 26)) != under.get_at((20, 26))
    under.blit(sheet, special_flags=pygame.BLEND_PREMULTIPLIED)
    assert abs(pygame.surfarray.array3d(frame).astype(int) - pygame.surfarray.array3d(under)).max() <= 3
