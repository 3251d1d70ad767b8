"""The table of guard types. Each row gives one kind of guard its body, senses, speeds and timings.

A row's key is the word that a level's legend uses for it, so a new kind also needs a row in level/entity_types.py.
"""

from typing import NamedTuple

from bamf.sim import tuning
from bamf.sim.tuning import length, speed, ticks


class GuardType(NamedTuple):
    """The numbers that differ between kinds of guard, in simulation units and ticks."""

    # The body must fit in a space one cell wide and two high, because all guards share one navigation grid.
    half_width: int
    height: int
    slumped_height: int  # when knocked out
    eye_below_top: int
    torch_hand: tuple[float, float]  # in tiles, forward of his feet and above them; inside the body, so never in a wall

    # Senses
    sight_range: int
    dim_sight_range: int  # Beyond this he makes out only what is brightly lit.
    cone_degrees: float
    notice_bright: int  # how much his detection meter fills in each tick that he sees a brightly lit thief
    notice_dim: int
    suspicion: int  # the meter's level at which he turns suspicious
    glance_every: int  # how often he looks for fallen colleagues and dark lamps

    # Movement
    walk_speed: int
    suspicious_speed: int  # on the way to a noise or a trail
    hurry_speed: int  # on the way to a search
    step_up_speed: int  # up or down a step of one cell
    farthest_errand: int  # the most cells that he walks towards a spot
    search_spread: int  # how far to each side of a spot he searches
    chore_reach: int

    # Timings
    reaction_time: int  # from hearing something to turning towards it
    stare_time: int  # before he walks towards a spot, and at each turn of a search
    patrol_rest: int
    door_pause: int
    suspicious_time: int
    search_time: int
    alert_time: int  # from losing sight of the thief to searching for him
    aim_time: int
    takedown_time: int  # how long the thief takes to down him from behind
    chore_time: int  # to wake a colleague or throw a switch
    ignore_time: int  # how long he takes up no chore, after one that he could not reach

    # Answers to the teleport. A guard lacks each one that is left at 0 or False.
    overhead_hearing: int = 0  # how far above his head he hears an arrival
    overhead_hearing_aside: int = 0  # how far to each side that arrival may be
    landing_hearing: int = 0  # how far away he hears even a soft landing
    fall_hearing: int = 0  # how far away he hears a fall being built, and so is ready to duck it
    look_up_degrees: int = 0  # how far he raises his gaze, to a spot overhead or to check the perches in a search
    duck_time: int = 0  # how long he stays down after ducking a drop attack
    guards_his_back: bool = False  # He cannot be taken from behind while he searches, or just after a glimpse.
    sees_trails: bool = False
    aim_fade: int = 0  # ticks of aim lost in each tick, once the thief has been gone for `tuning.METER_HOLDS`
    glance_back_every: int = 0  # how often he looks behind him while he is suspicious or searching
    glance_back_time: int = 0
    farthest_lure: int = 0  # the most cells in front of his post that a lure draws one who glances back
    doubt_time: int = 0  # For this long after one disturbance, another makes him search, or run for a bell.
    raises_alarm: bool = False  # He notices what is missing, and calls his colleagues to a search.
    run_speed: int = 0  # on the way to a bell
    run_delay: int = 0  # from losing sight of the thief to setting off for a bell; at most `tuning.METER_HOLDS`
    farthest_second_bell: int = 0  # the most cells that he runs from a post when the nearest bell has failed
    leaves_locks_shut: bool = False  # He opens no locked door in a search, since that would let the thief through.
    joins_ladders_midway: bool = False  # He gets on and off a ladder at every floor that it passes.
    holds_doors: bool = False  # A door that a guard has opened does not swing shut while he sees the thief through it.
    can_be_carried: bool = False  # The thief can pick him up while he is down.

    @property
    def top_speed(self) -> int:
        """The fastest that he goes along a floor or a ladder."""
        return max(self.walk_speed, self.suspicious_speed, self.hurry_speed, self.run_speed)

    @property
    def is_wary(self) -> bool:
        """Whether he senses or dodges anything that the ordinary guard does not."""
        senses = self.overhead_hearing, self.landing_hearing, self.look_up_degrees, self.sees_trails
        return any((*senses, self.glance_back_every, self.duck_time, self.raises_alarm))


_GUARD = GuardType(
    half_width=tuning.HALF_WIDTH,
    height=tuning.HEIGHT,
    slumped_height=tuning.CROUCHED_HEIGHT,
    eye_below_top=tuning.EYE_BELOW_TOP,
    torch_hand=(0.3, 1.2),
    sight_range=length(18),
    dim_sight_range=length(18),
    cone_degrees=100,
    notice_bright=tuning.NOTICE_BRIGHT,
    notice_dim=tuning.NOTICE_DIM,
    suspicion=tuning.METER // 4,
    glance_every=ticks(1 / 3),
    walk_speed=speed(2.5),
    suspicious_speed=speed(2.5),
    hurry_speed=speed(4.5),
    step_up_speed=speed(9),
    farthest_errand=60,
    search_spread=length(5),
    chore_reach=length(2.5),
    reaction_time=ticks(0.4),
    stare_time=ticks(0.8),
    patrol_rest=ticks(1.5),
    door_pause=ticks(0.3),
    suspicious_time=ticks(4),
    search_time=ticks(10),
    alert_time=ticks(1.5),
    aim_time=ticks(0.6),
    takedown_time=ticks(0.8),
    chore_time=ticks(1.5),
    ignore_time=ticks(40),
)

_SENTRY = _GUARD._replace(
    suspicious_speed=speed(4),
    farthest_lure=12,  # From there a glance back still takes in his post.
    takedown_time=ticks(1.4),  # too long to fit between the glances of a partner who has been lured
    overhead_hearing=length(13),
    overhead_hearing_aside=length(5),
    landing_hearing=length(2.5),
    fall_hearing=length(18),
    look_up_degrees=45,
    duck_time=ticks(0.3),
    guards_his_back=True,
    sees_trails=True,
    aim_fade=1,
    glance_back_every=ticks(2),
    glance_back_time=ticks(0.6),
    doubt_time=ticks(20),
    raises_alarm=True,
    run_speed=speed(6),
    run_delay=ticks(0.6),
    farthest_second_bell=20,
    leaves_locks_shut=True,
    joins_ladders_midway=True,
    holds_doors=True,
    can_be_carried=True,
)

# A marksman's cone is too narrow to raise, since that would leave the ground that he covers unwatched.
_MARKSMAN = _SENTRY._replace(
    sight_range=length(60),
    cone_degrees=30,
    aim_time=ticks(1.2),
    farthest_errand=0,
    farthest_lure=0,
    look_up_degrees=0,
    run_speed=0,
)

GUARD_TYPES = {"guard": _GUARD, "sentry": _SENTRY, "marksman": _MARKSMAN}
