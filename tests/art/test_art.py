import math
import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest
from helpers.support import BRIGHT, DARK, replay_of, runtime_of

from bamf.app.session import Session
from bamf.art.characters.figures import POSES, draw_figure
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.autotile import choose_decor, choose_finishes
from bamf.art.scenery.building import building
from bamf.art.scenery.lamp_fittings import LampFittings
from bamf.art.scenery.props import Props
from bamf.art.scenery.room_styles import decors_of
from bamf.art.scenery.scenery import Scenery
from bamf.art.scenery.themes import THEMES, find_drawing
from bamf.art.sprites import draw_sprite
from bamf.art.vector import load_drawing
from bamf.data import ASSETS, LEVELS
from bamf.geometry import Cell
from bamf.geometry.masks import label_regions, mask_of
from bamf.level import load_level, parse_level
from bamf.level.entity_types import BLOCK_LOOKS, HOLDOUT_LOOKS, LOOT_LOOKS, ROOM_STYLES, SAFE_LOOKS
from bamf.level.files import CAMPAIGN
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.prompts import draw_interaction, draw_tooltip
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.render.world.entities import EntityIndex
from bamf.replay.playback import setting_digests
from bamf.replay.timeline import RetryMode, Run
from bamf.sim.step import first_state

# A house with a roof hatch, a window, an open door and a balcony, and a tower across an alley.
STREET = parse_level(
    """bamf 1
title: Street
[map]
.............................#####
.............................#...#
..#######...########.........#...#
..#........#.......#.........#...#
..|..*.....#...*...#.........#...#
..|................#####.....#...#
..#................#.........#...#
..#..$.............#.........#...#
..########...#######...*.....#...#
..#................#.........#...#
..#....*.....................#...#
..#..........................#...#
@.#.........................>#...#
##################################
##################################
"""
)

INDOOR_STYLES = [style for style in ROOM_STYLES if style != "outdoors"]
WORKED_LOOKS = [*(("safe", look) for look in SAFE_LOOKS), *(("holdout", look) for look in HOLDOUT_LOOKS)]
EVERY_POSE = [(who, pose) for who, poses in POSES.items() for pose in poses]


def painted(scenery, left, top, size, scale):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    scenery.paint(surface, left, top, scale)
    return surface


def level_of(*rows, legend=""):
    return parse_level("\n".join(("bamf 1", "title: Test", "[map]", *rows, "[legend]", legend)))


def hall(width, height, changes=(), legend=""):
    """One room on the street, whose top left cell of air is in column 3 and row 2."""
    rows = [
        "." * (width + 4),
        ".." + "#" * (width + 2),
        *["..#" + "." * width + "#"] * height,
        *["#" * (width + 4)] * 2,
    ]
    cells = [list(row) for row in rows]
    for column, row, glyphs in ((0, height + 1, "@"), *changes):
        cells[row][column : column + len(glyphs)] = glyphs
    return level_of(*map("".join, cells), legend=legend)


def inked(level, layer, scale=20):
    """Which pixels of the map one layer of the scenery draws on, indexed [row, column]."""
    surface = pygame.Surface((level.width * scale, level.height * scale), pygame.SRCALPHA)
    layer.paint(PaintArea(surface, 0, 0, scale))
    return pygame.surfarray.array_alpha(surface).T > 100


def props_of(level, theme, reserved=None):
    plan = building(level)
    reserved = np.zeros_like(plan.solid) if reserved is None else reserved
    return inked(level, Props(theme, plan, *choose_decor(plan, THEMES[theme]), reserved))


def fittings_of(level, theme):
    return inked(level, LampFittings(theme, building(level), [fixture.light for fixture in level.lamps]))


def figure(who, pose, phase=0.3, facing=1, outline=None, scale=40):
    surface = pygame.Surface((4 * scale, 4 * scale), pygame.SRCALPHA)
    draw_figure(surface, who, pose, phase, facing, (2 * scale, 3 * scale), scale, outline)
    return surface


@pytest.mark.parametrize("scale", [1, 3.3, 10.5, 20, 26.67])
@pytest.mark.parametrize("theme", THEMES)
def test_chunks_join_exactly(scale, theme):
    level = replace(hall(30, 16, [(9, 6, "s"), (20, 5, "*")], "s = lamp cone=40 direction=70"), theme=theme)
    scenery, side = Scenery(level), 97
    left, top = round(-5 * scale), round(-8 * scale)
    size = round(44 * scale), round(36 * scale)
    joined = pygame.Surface(size, pygame.SRCALPHA)
    for x in range(0, size[0], side):
        for y in range(0, size[1], side):
            joined.blit(painted(scenery, left + x, top + y, (side, side), scale), (x, y))
    whole = painted(Scenery(level), left, top, size, scale)
    assert np.array_equal(pygame.surfarray.array3d(joined), pygame.surfarray.array3d(whole))


@pytest.mark.parametrize(("seed", "theme"), list(enumerate([*THEMES] * 12)))
def test_any_map_paints_every_pixel(seed, theme):
    dice = random.Random(seed)
    width, height = dice.choice([2, 9, 24]), dice.choice([1, 9, 24])
    weights = [*(dice.random() ** 3 for _ in "#|.+X"), *[0.02] * 5]
    rows = ["@>".ljust(width, "."), *("".join(dice.choices("#|.+X*$/ro", weights, k=width)) for _ in range(height))]
    legend = f"X = block look={dice.choice(BLOCK_LOOKS)}\nr = room style={dice.choice(INDOOR_STYLES)}"
    level = level_of("." * width, *rows, legend=f"{legend}\no = room style=outdoors")
    scenery = Scenery(replace(level, theme=theme))
    for left, top in ((-20, -20), (-9000, 9000)):
        surface = painted(scenery, left, top, (256, 256), dice.choice([1, 4.6, 10.5]))
        assert pygame.surfarray.array_alpha(surface).min() == 255


def test_every_theme_looks_different():
    pictures = [painted(Scenery(replace(STREET, theme=theme)), 60, 60, (320, 200), 20) for theme in THEMES]
    for one, other in combinations(map(pygame.surfarray.array3d, pictures), 2):
        assert (one != other).any(axis=2).mean() > 0.9


def drawings_named_by(theme):
    decors = (theme.street, theme.loft, *(decor for style in INDOOR_STYLES for decor in decors_of(style, theme)))
    plan = building(STREET)
    names = {f"tiles/{name}" for name in (*choose_finishes(plan, plan.indoors), *(d.paper for d in decors)) if name}
    names |= {f"props/{name}" for d in decors for name in (*d.props, *d.centrepieces, *d.roof_props)}
    names |= {f"hangings/{name}" for d in decors for name in (*d.hangings, d.vault)}
    return {find_drawing(theme.folder, name) for name in names}


def test_the_themes_name_exactly_the_drawings_that_ship():
    files = (
        path
        for theme in THEMES
        for kind in ("tiles", "props", "hangings")
        for path in (ASSETS / "art" / theme / kind).iterdir()
    )
    shipped = {path.relative_to(ASSETS / "art").with_suffix("").as_posix() for path in files}
    assert set().union(*map(drawings_named_by, THEMES.values())) == shipped


@pytest.mark.parametrize("theme", THEMES)
def test_every_tile_repeats_within_four_cells_by_two(theme):
    for name in drawings_named_by(THEMES[theme]):
        if "/tiles/" in name:
            x, y, width, height = load_drawing(name).box
            assert (x, y, 4 % width, 2 % height) == (0, 0, 0, 0), name


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("height", [10, 14, 25])
def test_no_stretch_of_a_tall_wall_is_bare(theme, height):
    rows = props_of(hall(23, height), theme)[40 : (height + 2) * 20, 60:].any(axis=1)
    assert np.diff(np.flatnonzero([True, *rows, True])).max() < 3 * 20


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("seed", range(6))
def test_props_keep_off_walls_and_glass(theme, seed):
    dice = random.Random(seed)
    ledges = [
        (dice.randrange(3, 36), dice.randrange(2, 24), dice.choice("#|") * dice.randrange(1, 8)) for _ in range(9)
    ]
    level = hall(40, 22, ledges)
    drawn = props_of(level, theme)
    assert drawn.any()
    assert not (drawn & mask_of(level.solid).repeat(20, axis=0).repeat(20, axis=1)).any()


@pytest.mark.parametrize("theme", THEMES)
def test_furniture_keeps_clear_of_what_matters(theme):
    level = hall(40, 6)
    reserved = np.zeros((level.height, level.width), np.bool_)
    reserved[:, 15:30] = True
    assert props_of(level, theme)[:, 15 * 20 : 30 * 20].any()
    assert not props_of(level, theme, reserved)[:, 15 * 20 : 30 * 20].any()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("fields", ["", "cone=50", "cone=140 direction=30"])
@pytest.mark.parametrize("gap", [0, 2])
def test_a_lamp_hangs_from_the_platform_above_it(theme, fields, gap):
    level = hall(15, 20, [(8, 10, "-----"), (10, 11 + gap, "a")], f"a = lamp {fields}")
    rows = fittings_of(level, theme).any(axis=1)
    assert rows[10 * 20 + 6 : (11 + gap) * 20 + 10].all()
    assert not rows[: 10 * 20].any()


@pytest.mark.parametrize("theme", THEMES)
def test_a_lamp_high_over_the_street_has_a_post(theme):
    level = level_of(".....", "..*..", *["....."] * 11, "@....", "#####")
    assert fittings_of(level, theme).any(axis=1)[30 : 14 * 20].all()


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("direction", [0, 50, 90, 180, -120])
def test_a_spot_opens_towards_its_beam(theme, direction):
    level = hall(15, 20, [(10, 12, "a")], f"a = lamp cone=40 direction={direction} color=#ff00ff")
    surface = pygame.Surface((120, 120))
    LampFittings(theme, building(level), [level.lamps[0].light]).paint(PaintArea(surface, 570, 690, 60))
    camera_state = np.argwhere((pygame.surfarray.array3d(surface) == (255, 0, 255)).all(axis=2))
    right, down = camera_state.mean(axis=0) - 59.5
    assert math.cos(math.atan2(right, down) - math.radians(direction)) > 0.98


def test_the_largest_hall_gets_the_first_decor():
    plan = building(hall(30, 10, [(10, row, "#") for row in range(2, 12)]))
    decors, choice = choose_decor(plan, THEMES["palace"])
    assert (decors[choice[5, 20]], decors[choice[5, 5]]) == THEMES["palace"].rooms[:2]


def test_a_glass_case_is_part_of_the_room_that_it_stands_in():
    plan = building(hall(20, 10, [(10, 9, "||||"), (10, 10, "|..|"), (10, 11, "|..|")]))
    assert plan.rooms[10, 11] == plan.rooms[5, 11] != 0
    assert not plan.lofts.any()


def test_the_street_runs_over_a_cellar_that_a_well_leads_to():
    rows = [".@............", *["#####....#####"] * 3, "####......####", *["#............#"] * 4, "#" * 18]
    plan = building(level_of("." * 18, *rows))
    assert plan.horizon == 2
    assert plan.cellars[6:10, 1:13].all()


def test_an_alley_is_outdoors_beside_a_tower_with_eaves():
    rows = ["........######", *[".........#...#"] * 3, "#####....#...#", *["#..#.....#...#"] * 6, "#.@#.....#...#"]
    assert building(level_of(*rows, "#" * 14)).outdoors[5:12, 4:9].all()


def test_rooms_stay_indoors_despite_their_openings():
    rooms = building(STREET).rooms
    upper, lower, tower = rooms[6, 5], rooms[11, 5], rooms[6, 31]
    assert len({0, upper, lower, tower}) == 4
    assert rooms[6, 15] == upper


@pytest.mark.parametrize(
    ("between", "count"), [("###...", 2), ("##||##", 2), ("#||///", 2), ("....##", 1), ("#.....", 1)]
)
def test_a_doorway_or_a_window_parts_two_rooms_but_a_crate_or_a_beam_does_not(between, count):
    plan = building(hall(21, 6, [(13, 2 + down, glyph) for down, glyph in enumerate(between)]))
    assert len({plan.rooms[7, 5], plan.rooms[7, 20]}) == count
    assert plan.indoors[7, [5, 20]].all()


def test_a_lantern_too_small_to_hold_a_room_is_still_indoors():
    lantern = [(10, 4, ".|||."), (10, 5, "|...|"), (10, 6, "|...|"), (10, 7, "|...|"), (10, 8, ".|||.")]
    assert building(hall(20, 12, lantern)).indoors[5:8, 11:14].all()


@pytest.mark.parametrize(("depth", "floor", "is_cellar"), [(5, "#", True), (1, "#", False), (5, ".", False)])
def test_a_pit_is_walled_like_a_cellar_but_a_dip_or_a_chasm_is_not(depth, floor, is_cellar):
    bank = "#" * 12
    plan = building(level_of("." * 34, "@", *[bank + "." * 10 + bank] * depth, *[bank + floor * 10 + bank] * 3))
    assert plan.horizon == 2
    assert plan.cellars[2 : 2 + depth, 12:22].all() == plan.indoors.any() == is_cellar


def test_a_shaft_under_a_room_is_a_cellar_from_the_street_down():
    rows = ["", "..##########", *["..#........#"] * 4, "@.#........#" + "." * 12, *["#####...".ljust(24, "#")] * 6]
    plan = building(level_of("." * 24, *rows[1:], "#" * 24))
    assert plan.cellars[7:13, 5:8].all()
    assert not plan.cellars[:7].any()


def hill(glyph, legend=""):
    rows = ["." * 50, *["#" * 20] * 3, *["###....|..|......###"] * 5, "#" * 20 + "..@"]
    return level_of(*(row.replace("#", glyph) for row in rows), *["#" * 50] * 3, legend=legend)


def test_a_room_in_a_hill_of_earth_is_a_cellar():
    assert not building(hill("#")).cellars.any()
    assert building(hill("X", "X = block look=earth")).cellars[4:9, 3:17].all()


def test_blocks_and_room_marks_change_the_picture_but_not_the_digest():
    levels = [hill("#"), *(hill("X", f"X = block look={look}") for look in BLOCK_LOOKS)]
    marked = [hall(30, 10, [(9, 6, "r")], f"r = room style={style}") for style in ROOM_STYLES if style != "usual"]
    for alike in (levels, [hall(30, 10), *marked]):
        pictures = {pygame.image.tobytes(painted(Scenery(level), 0, 0, (340, 140), 10), "RGB") for level in alike}
        assert len(pictures) == len(alike)
        assert len({setting_digests(level)["level"] for level in alike}) == 1


def test_a_mark_styles_only_its_own_room_and_one_glyph_makes_rooms_match():
    walls = [(column, row, "#") for column in (10, 18, 26) for row in range(2, 8)]
    marks = [(5, 4, "a"), (13, 4, "b"), (21, 4, "a")]
    plan = building(hall(30, 6, walls + marks, "a = room style=gallery\nb = room style=gallery"))
    decors, choice = choose_decor(plan, THEMES["foundry"])
    first, second, third, unmarked = (decors[choice[6, column]] for column in (5, 13, 21, 29))
    assert first == third != second
    assert {first, second} <= {*decors_of("gallery", THEMES["foundry"])}
    assert unmarked not in decors_of("gallery", THEMES["foundry"])


def test_a_mark_makes_a_room_of_a_passage_that_is_open_at_both_ends():
    def passage(mark):
        rows = ["." * 20, "....##########", *["."] * 6, f"@.......{mark}", *["#" * 20] * 2]
        return building(level_of(*rows, legend="r = room style=bare")).indoors

    assert not passage(".").any()
    assert passage("r")[2:9, 4:14].all()
    assert passage("r").sum() == 7 * 10


def test_a_room_marked_as_outdoors_leaves_its_neighbour_and_their_doorway_indoors():
    changes = [*((13, row, "#") for row in range(2, 5)), (20, 4, "o")]
    plan = building(hall(21, 6, changes, "o = room style=outdoors"))
    assert plan.outdoors[2:8, 14:24].all()
    assert plan.indoors[5:8, 3:14].all()


@pytest.mark.parametrize("name", CAMPAIGN)
def test_the_campaign_names_its_objectives_and_wastes_no_room_mark(name):
    level = load_level(LEVELS / f"{name}.bamf")
    assert [each for each in level.objectives if each.kind != "secret" and each.glyph not in level.names] == []
    plan = building(level)
    for mark in level.room_marks:
        winner = plan.marks.get(plan.rooms[mark.cell.row, mark.cell.column])
        assert winner is None if mark.style == "outdoors" else winner.glyph == mark.glyph, mark


def test_a_store_gets_no_chandelier():
    usual, level_file = (
        hall(15, 12, [(10, 4, "*"), (5, 9, "r")], f"r = room style={each}") for each in ("usual", "store")
    )
    assert fittings_of(level_file, "palace").sum() < fittings_of(usual, "palace").sum()


def shown(entry, light, actions="1 end"):
    """The pixels around an objective, which the thief has left if he went to it."""
    session = Session(
        Run(runtime_of("\n".join([*["." * 16] * 4, "..@x............", "#" * 16]), entry, light), RetryMode.CHECKPOINTS)
    )
    for command in replay_of(actions).commands():
        session.play(1 / 60 + 1e-9, lambda command=command: command)
    compositor = open_compositor("cpu", (320, 120))
    session.paint(compositor, View(0, 0, (320, 120), 20), session.frame(), lambda _: None)
    return pygame.surfarray.array3d(compositor.picture())[55:85, 65:100].astype(int)


def test_every_look_is_its_own_and_has_a_gold_line_in_the_dark():
    looks = [*(("loot", look) for look in LOOT_LOOKS), *WORKED_LOOKS]
    pictures = [shown(f"x = {kind} look={look}", DARK) for kind, look in looks]
    assert len({picture.tobytes() for picture in pictures}) == len(looks)
    assert all((picture[..., 0] - picture[..., 2] > 60).sum() > 25 for picture in pictures)


@pytest.mark.parametrize(("kind", "look"), WORKED_LOOKS)
def test_what_is_worked_at_stays_and_looks_done(kind, look):
    assert load_drawing(f"sprites/{look}-done") != load_drawing(f"sprites/{look}")
    leave = "40 +right; 120 end"
    done = shown(f"x = {kind} look={look} time=0.1", BRIGHT, f"5 +use; 30 -use; {leave}")
    assert (done != shown(f"x = {kind} look={look}", BRIGHT, leave)).any()
    assert (done != shown("x = air", BRIGHT, leave)).any()


def words_about(entry, monkeypatch):
    """The prompt beside an objective, and the explanation of it."""
    runtime, said = runtime_of("....\n....\n.@x.\n####", entry), []
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))
    scene = UiCanvas(pygame.Surface((80, 80))), View(0, 0, (80, 80), 20), RenderFrame(runtime, first_state(runtime))
    draw_interaction(*scene, EntityIndex(runtime.level), "E")
    draw_tooltip(*scene, EntityIndex(runtime.level), Cell(2, 2).centre)
    return said


def test_prompts_follow_an_objectives_look_and_name(monkeypatch):
    prompt, explanation = words_about('x = safe look=desk name="The receipts"', monkeypatch)
    assert (prompt, explanation.split(".")[0]) == ("Hold E: search the desk", "The receipts")
    assert words_about("x = loot look=papers", monkeypatch) == ["Papers. Required, and taken on touch."]
    prompts = {words_about(f"x = {kind} look={look}", monkeypatch)[0] for kind, look in WORKED_LOOKS}
    assert len(prompts) == len(WORKED_LOOKS)


def test_an_alley_is_outdoors_even_under_a_balcony():
    assert building(STREET).outdoors[6:13, 20:29].all()


def test_regions_follow_a_winding_path_but_not_a_corner():
    regions = label_regions(np.array([[1, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 1]], np.bool_))
    assert 0 == regions[0, 1] != regions[0, 0] == regions[0, 2] != regions[2, 3]


@pytest.mark.parametrize(("who", "pose"), EVERY_POSE)
def test_every_pose_draws_and_mirrors(who, pose):
    for outline in (None, (255, 255, 255)):
        right, left = (figure(who, pose, facing=facing, outline=outline) for facing in (1, -1))
        assert right.get_bounding_rect().height > 10
        assert pygame.image.tobytes(pygame.transform.flip(left, True, False), "RGBA") == pygame.image.tobytes(
            right, "RGBA"
        )


@pytest.mark.parametrize(("who", "pose"), EVERY_POSE)
def test_no_pose_is_cut_off_or_sinks_into_the_floor(who, pose):
    for step in range(8):
        drawn = figure(who, pose, step / 8).get_bounding_rect(min_alpha=128).move(-80, -120)
        assert pygame.Rect(-48, -84, 96, 87).contains(drawn)


@pytest.mark.parametrize("pose", ["crouch", "crawl", "slide"])
def test_low_poses_fit_under_one_tile(pose):
    for step in range(8):
        assert figure("thief", pose, step / 8).get_bounding_rect().top >= 120 - 40


def test_an_outline_is_hollow():
    chest = 80, 120 - 45
    assert figure("thief", "idle").get_at(chest).a == 255
    assert figure("thief", "idle", outline=(0, 255, 0)).get_at(chest).a == 0


@pytest.mark.parametrize("name", sorted(path.stem for path in (ASSETS / "art" / "sprites").glob("*.svg")))
@pytest.mark.parametrize("scale", [1, 20.5])
def test_every_sprite_draws_by_its_anchor(name, scale):
    surface = pygame.Surface((400, 400), pygame.SRCALPHA)
    draw_sprite(surface, name, (200, 200), scale)
    drawn = surface.get_bounding_rect()
    assert drawn
    assert drawn.inflate(2 * math.ceil(scale), 2 * math.ceil(scale)).collidepoint(200, 200)
