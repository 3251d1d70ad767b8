"""This module chooses each character's pose from the state. animation.py adds what depends on earlier frames."""

import math
from typing import NamedTuple, cast

from bamf.art.characters.figures import CLIPS, OutlineStyle, figure_picture, key_figure, pose_figure
from bamf.art.characters.guard_clips import AIM_SWEEP
from bamf.art.characters.rig import Character, Figure, Load, Skeleton, along, bearing
from bamf.art.sprites import PlacedPicture
from bamf.art.vector import UNITS, Rgb
from bamf.geometry import TILE, Box, Point, sign
from bamf.level import Level
from bamf.render.draw.brush import Brush
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.state import AlertState, DeathCause, Guard, InteractionKind, Item, ItemKind, Stance, Thief

_IDLE_CYCLE = 2.4  # seconds
_JUMP_POSE_ENDS = tuning.speed(7)  # once the thief falls this fast
_GRAB_DISTANCE = tuning.length(0.52)  # how far in front of the thief a guard struggles
_LYING_OVERHANG = tuning.length(0.65)  # how far a lying figure reaches beyond each side of its box
# From the hand to a weapon's muzzle, forward and up, in the rig's units.
_MUZZLE_OFFSETS = {"pistol": (36, 9), "rifle": (84, 9)}

# Who each kind of guard is drawn as, without a helmet and with one. A kind with no row is drawn as a plain guard.
GUARD_CHARACTERS: dict[str, tuple[Character, Character]] = {
    "guard": ("guard", "helmeted"),
    "sentry": ("sentry", "helmeted sentry"),
    "marksman": ("marksman", "helmeted marksman"),
}
_LOADS: dict[ItemKind, Load] = {ItemKind.SANDBAG: "sandbag", ItemKind.LANTERN: "lantern"}
# The poses that stand in for others while a guard's gaze is raised.
_LOOKING_UP = {
    **dict.fromkeys(("idle", "peer", "startled"), "look up"),
    **dict.fromkeys(("walk", "prowl"), "prowl up"),
    **dict.fromkeys(("search", "run"), "search up"),
    "scan": "scan up",
}


class PoseRequest(NamedTuple):
    """The pose that the state asks of a character, before any blending: its name, its phase and its place."""

    who: Character
    pose: str
    phase: float
    facing: int
    feet: Point
    load: Load | None = None
    shift: int = 0  # sideways, from the character's position in the rules
    is_hidden: bool = False  # A guard is hidden while the thief's figure includes him, or once he has fallen in a pit.

    @property
    def figure(self) -> Figure:
        return self._loaded(pose_figure(self.who, self.pose, self.phase))

    @property
    def key_figure(self) -> Figure:
        """Return the figure at the clip's nearest keyframe."""
        return self._loaded(key_figure(self.who, self.pose, self.phase))

    @property
    def loops(self) -> bool:
        return CLIPS[self.who][self.pose].loops

    @property
    def muzzle(self) -> Point:
        """Return the position of the weapon's muzzle in the world."""
        figure = self.figure
        forward, up = _MUZZLE_OFFSETS.get(figure.acting.held or "", _MUZZLE_OFFSETS["pistol"])
        arm = Skeleton.of(figure.keyframe).near_arm
        aim = bearing(arm.root, arm.tip)
        return _joint_to_world(along(along(arm.tip, aim, forward), aim - 90, up), self.facing, self.feet)

    def _loaded(self, figure: Figure) -> Figure:
        return figure._replace(load=self.load) if self.load else figure


class Actor(NamedTuple):
    """A posed figure at a position in the world, ready to draw."""

    figure: Figure
    facing: int
    feet: Point
    is_hidden: bool = False

    @property
    def head(self) -> Point:
        figure = self.figure
        x, y = figure.keyframe.head
        return _joint_to_world((x * figure.twist / figure.stretch, y * figure.stretch), self.facing, self.feet)

    def picture(self, view: View, outline: OutlineStyle | None = None) -> PlacedPicture:
        return figure_picture(self.figure, self.facing, view.pixel(self.feet), view.scale, outline)

    def draw(self, layer: DrawList, view: View, outline: OutlineStyle | None = None) -> None:
        if not self.is_hidden:
            layer.picture(*self.picture(view, outline))

    def draw_unlit(self, brush: Brush, outline: OutlineStyle | None, opacity: float = 1) -> None:
        """Draw the figure in the overlay, where the light does not affect it."""
        if not self.is_hidden:
            brush.picture(*self.picture(brush.view, outline), opacity)


def draw_thief(layer: DrawList, view: View, frame: RenderFrame, outline: Rgb | None = None) -> None:
    """Draw the thief's pose with no animation blending."""
    pose = thief_pose(frame)
    Actor(pose.figure, pose.facing, pose.feet).draw(layer, view, OutlineStyle(outline) if outline else None)


def thief_pose(frame: RenderFrame) -> PoseRequest:
    thief = frame.thief
    if death := frame.state.death:
        return _corpse_pose(frame, death.cause)
    pose, progress = _thief_pose(thief, frame)
    facing = sign(thief.vx) if thief.is_hurtling else thief.facing
    return _request("thief", pose, progress, facing, thief.feet, _load_of(frame))


def guard_pose(frame: RenderFrame, index: int) -> PoseRequest:
    guard, feet, thief = frame.state.guards[index], frame.guard_feet(index), frame.thief
    who = _character_of(frame, index)
    if guard.alert_state == AlertState.DOWN:
        return _body_pose(frame, index)
    if thief.task == (InteractionKind.GUARD, index):
        shift = thief.x + guard.facing * _GRAB_DISTANCE - feet[0]
        return PoseRequest(who, "struggle", frame.seconds * 3, guard.facing, feet, shift=shift)
    idle_phase = frame.seconds / _IDLE_CYCLE + index / 3
    pose, phase = _guard_pose(guard, frame.before.guards[index], feet, idle_phase)
    return _request(who, _LOOKING_UP.get(pose, pose) if guard.gaze else pose, phase, guard.facing, feet)


def tied_captive(level: Level, objective: int, seconds: float) -> Actor:
    figure = pose_figure(_captive_look(level, objective), "tied", seconds / 2)
    return Actor(figure, 1, level.objectives[objective].cell.foot)


def _captive_look(level: Level, objective: int) -> Character:
    return cast(Character, level.looks[level.objectives[objective].glyph])


def is_falling_to_death(thief: Thief) -> bool:
    """Return whether landing at this speed would kill the thief, or the captive that he carries."""
    return thief.vy >= (tuning.FATAL if thief.captive is None else tuning.LOUD)


def _character_of(frame: RenderFrame, guard: int) -> Character:
    bareheaded, helmeted = GUARD_CHARACTERS.get(frame.state.guards[guard].kind, GUARD_CHARACTERS["guard"])
    return helmeted if frame.level.guards[guard].helmet else bareheaded


def _load_of(frame: RenderFrame) -> Load | None:
    item = frame.thief.carrying
    if item is None:
        return None if frame.thief.captive is None else _captive_look(frame.level, frame.thief.captive)
    return _LOADS.get(item.kind) or _character_of(frame, item.target)


def _corpse_pose(frame: RenderFrame, cause: DeathCause) -> PoseRequest:
    """Return the dead thief: crumpled against a wall that he has crashed into, or else flat on his back."""
    thief, load = frame.thief, _load_of(frame)
    for side in (thief.facing, -thief.facing) if cause == DeathCause.CRASH else ():
        if frame.terrain.solid.overlaps(thief.box.moved(side, 0)):
            return PoseRequest("thief", "crumpled", 0, side, thief.feet, load)
    return PoseRequest("thief", "dead", 0, thief.facing, thief.feet, load, _room_to_lie(frame, thief.box))


def _body_pose(frame: RenderFrame, index: int) -> PoseRequest:
    """Return the pose of a guard who is down: lying, in flight or carried."""
    guard, thief, who = frame.state.guards[index], frame.thief, _character_of(frame, index)
    body = Item(ItemKind.BODY, index)
    if thief.carrying == body:
        feet = thief.x, thief.y + tuning.HEIGHT - thief.height
        return PoseRequest(who, "carried", 0, thief.facing, feet, is_hidden=True)
    feet = frame.guard_feet(index)
    loose = next((each for each in frame.state.loose if each.item == body), None)
    if loose and loose.is_airborne:
        return PoseRequest(who, "thrown", frame.seconds * 3, guard.facing, feet)
    phase, shift = frame.seconds / _IDLE_CYCLE + index / 3, _room_to_lie(frame, guard.slumped_box)
    return PoseRequest(who, "down", phase, guard.facing, feet, None, shift, guard.is_out_of_reach and not loose)


def _room_to_lie(frame: RenderFrame, box: Box) -> int:
    """Return the shift that keeps a lying figure's head and feet out of the walls. The figure still covers its box."""
    return frame.terrain.sweep_x(box, _LYING_OVERHANG) + frame.terrain.sweep_x(box, -_LYING_OVERHANG)


def _request(
    who: Character, pose: str, progress: float, facing: int, feet: Point, load: Load | None = None
) -> PoseRequest:
    """Return a request for a pose. A walk cycle's progress is in tiles covered, so that its feet do not slide."""
    return PoseRequest(who, pose, progress / (CLIPS[who][pose].stride or 1), facing, feet, load)


def _joint_to_world(joint: tuple[float, float], facing: int, feet: Point) -> Point:
    return feet[0] + round(facing * joint[0] * TILE / UNITS), feet[1] - round(joint[1] * TILE / UNITS)


def _thief_pose(thief: Thief, frame: RenderFrame) -> tuple[str, float]:
    """Return the name of a pose, and the progress through it."""
    distance = thief.x * thief.facing / TILE
    fast = abs(thief.vx) > tuning.SNEAK
    seconds = frame.seconds
    if thief.crouched:
        if fast:
            return "slide", seconds * 4
        return ("crawl", distance) if thief.vx else ("crouch", seconds / _IDLE_CYCLE)
    if thief.is_hurtling and abs(thief.vx) > thief.vy:
        return "fly" if thief.stance == Stance.AIRBORNE else "skid", seconds * 4
    if thief.stance == Stance.MANTLING:
        return "mantle", 1 - _ledge_height(thief, frame) / tuning.HEIGHT
    if thief.stance == Stance.CLIMBING:
        return "climb", -thief.y / TILE
    if thief.stance == Stance.HANGING:
        return "hang", seconds / _IDLE_CYCLE
    if thief.stance == Stance.AIRBORNE:
        if thief.vy < -tuning.JUMP:
            return "soar", seconds * 4
        if thief.vy < _JUMP_POSE_ENDS:
            return "jump", (thief.vy + tuning.JUMP) / (_JUMP_POSE_ENDS + tuning.JUMP)
        return "plummet" if is_falling_to_death(thief) else "fall", seconds * 2.5
    if thief.task:
        return ("takedown", seconds * 3) if thief.task.kind == InteractionKind.GUARD else ("work", seconds * 2)
    if fast:
        return "run", distance
    return ("sneak", distance) if thief.vx else ("idle", seconds / _IDLE_CYCLE)


def _ledge_height(thief: Thief, frame: RenderFrame) -> int:
    """Return how far above the thief's feet the wall in front of him ends."""
    column = (thief.x + thief.facing * (tuning.HALF_WIDTH + 1)) // TILE
    rows = range(thief.box.top // TILE, thief.y // TILE + 1)
    return next((thief.y - row * TILE for row in rows if (column, row) in frame.terrain.solid), 0)


def _guard_pose(guard: Guard, was: Guard, feet: Point, idle_phase: float) -> tuple[str, float]:
    """Return the name of a pose, and the progress through it. `was` is the same guard a tick earlier."""
    pace = abs(guard.x - was.x)
    distance = feet[0] * guard.facing / TILE
    if guard.asleep:
        return "sleep", idle_phase
    if guard.ducking:
        return "duck", 1 - guard.ducking / guard.type.duck_time
    if guard.alert_state == AlertState.ALERT:
        if guard.detection.unseen and not guard.aim:
            return "ready", idle_phase * 3
        x, y = guard.investigation.spot if guard.investigation else guard.eye
        return "aim", 0.5 + math.degrees(math.atan2(guard.eye[1] - y, abs(x - guard.x))) / AIM_SWEEP
    if guard.from_cell.column == guard.to_cell.column and guard.from_cell != guard.to_cell:
        return "climb", -feet[1] / TILE
    if guard.is_running_for_a_bell and guard.report:
        if guard.report.progress:
            return "ring", idle_phase * 5
        if pace:
            return "sprint", distance
    if guard.investigation and guard.investigation.progress:
        return "work", idle_phase * 4
    if pace or guard.y != was.y:
        if guard.torch:
            return ("run", distance) if pace > guard.type.walk_speed else ("search", distance)
        return "walk" if guard.alert_state == AlertState.CALM else "prowl", distance
    if guard.torch:
        return "scan", idle_phase
    if guard.alert_state != AlertState.CALM:
        return "peer", idle_phase
    return "startled" if guard.startle else "idle", idle_phase
