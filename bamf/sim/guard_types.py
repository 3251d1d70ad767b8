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
    cone_degrees: float
    notice_bright: int  # how much his detection meter fills in each tick that he sees a brightly lit thief
    notice_dim: int
    suspicion: int  # the meter's level at which he turns suspicious
    glance_every: int  # how often he looks for fallen colleagues and dark lamps

    # Movement
    walk_speed: int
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
    chore_time: int  # to wake a colleague or throw a switch
    ignore_time: int  # how long he takes up no chore, after one that he could not reach


GUARD_TYPES = {
    "guard": GuardType(
        half_width=tuning.HALF_WIDTH,
        height=tuning.HEIGHT,
        slumped_height=tuning.CROUCHED_HEIGHT,
        eye_below_top=tuning.EYE_BELOW_TOP,
        torch_hand=(0.3, 1.2),
        sight_range=length(18),
        cone_degrees=100,
        notice_bright=tuning.NOTICE_BRIGHT,
        notice_dim=tuning.NOTICE_DIM,
        suspicion=tuning.METER // 4,
        glance_every=ticks(1 / 3),
        walk_speed=speed(2.5),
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
        chore_time=ticks(1.5),
        ignore_time=ticks(40),
    ),
}
