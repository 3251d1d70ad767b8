"""The numbers in the rules, apart from those of each kind of guard, which are in guard_types.py.

They are written in tiles and seconds, and stored as whole simulation units and ticks.
"""

from bamf.geometry import TILE
from bamf.level.entity_types import SETTINGS

TICKS_PER_SECOND = 60


def length(tiles: float) -> int:
    """Convert tiles to simulation units."""
    return round(tiles * TILE)


def speed(tiles_per_second: float) -> int:
    """Convert tiles a second to units a tick."""
    return round(tiles_per_second * TILE / TICKS_PER_SECOND)


def acceleration(tiles_per_second_squared: float) -> int:
    """Convert tiles a second squared to units a tick squared."""
    return round(tiles_per_second_squared * TILE / TICKS_PER_SECOND / TICKS_PER_SECOND)


def ticks(seconds: float) -> int:
    """Convert seconds to ticks."""
    return round(seconds * TICKS_PER_SECOND)


# Raise this with any change to how an existing level plays. Recordings store it, and the pinned runs check it.
REVISION = 2

# The thief's body, which the ordinary guard shares
HALF_WIDTH = length(0.35)
HEIGHT = length(1.75)
CROUCHED_HEIGHT = length(0.9)
EYE_BELOW_TOP = length(0.25)

# Running
RUN = speed(9)
SNEAK = speed(3.5)  # Steps at this speed or less are silent.
GROUND_GRIP = acceleration(90)
SLIDE_FRICTION = acceleration(7)
AIR_STEERING = acceleration(55)
AIR_DRAG = acceleration(20)  # with no direction held, and only up to run speed

# Jumping and falling
GRAVITY = acceleration(40)
JUMP = speed(15)
JUMP_CUT = speed(5)  # the most upward speed that is kept when jump is released
APEX = speed(2.5)  # Below this vertical speed, holding jump halves gravity.
COYOTE = ticks(0.1)  # how long after leaving the ground a jump still works
JUMP_BUFFER = ticks(0.1)  # how long a press of jump waits for a chance to jump
CORNER_CORRECTION = length(0.3)  # how far the thief is nudged past a corner that he clips
LOUD = speed(20)  # From this speed, a landing is heard and no ledge, wall or ladder can be caught.
FATAL = speed(32)  # From this speed, a landing or a crash kills.
TERMINAL = speed(40)

# Parkour
WALL_REACH = length(0.1)  # how near a wall must be for a wall jump
WALL_JUMP_CLEARANCE = length(0.5)  # the air that a falling thief needs under him for a wall jump
WALL_JUMP = speed(14)
WALL_JUMP_COMMITMENT = ticks(0.15)  # how long steering is ignored after a wall jump
LEDGE_WINDOW = length(0.6)  # how far below the top of the head a ledge can be caught
LEDGE_PAUSE = ticks(0.2)  # how long the thief hangs before pushing at the wall pulls him up
MANTLE = speed(9)
MANTLE_COMMITMENT = 2  # ticks without steering as the thief goes over the top
CLIMB = speed(5.5)
SPRING_LEAST = speed(8)  # the slowest landing that a spring bounces
PILE_SINK = speed(4)  # the fastest fall inside a pile
PILE_RUSTLE = speed(8)  # A faster fall into a pile is shown and sounded.
CRUMBLE_HOLDS = ticks(0.5)  # from a floor's cracking to its collapse
CRUMBLE_RETURNS = ticks(5)  # from its collapse to its return

# Momentum
BOARDS_TAKE = 4  # Breaking through boards costs a body one part in this many of its speed.
BOWLING_TAKES = 2  # Bowling a guard over costs it one part in this many.
ITEM_KNOCK = speed(8)  # From this speed, a loose item breaks a fragile lamp, and its landing is heard.

# The teleport
NUDGE = length(1)  # how far an arrival may be moved from the aim to make the body fit
AIM_STEP = length(0.001)  # Aims are rounded to this, so that a replay can write them exactly.

# Light, in thousandths of full
BRIGHT = 550
DIM = 180
LIGHT_READ_AT = 10, 30, 50, 70, 90  # hundredths of a body's height, from the head down

# The lights that the rules make. These stay in tiles and degrees, as the lighting takes them.
LIGHT_TEXEL = 1 / 20  # the size of the light buffer's texel at 1280 x 720
TORCH_RADIUS = 11
TORCH_SIZE = 0.04
TORCH_COLOR = 1.0, 0.96, 0.82
TORCH_INTENSITY = 1.2
TORCH_CONE = 44
TORCH_DIRECTION = 84
TORCH_LIFT = 1.5  # the degrees that a torch rises for each degree of its guard's gaze
SEARCHLIGHT_SIZE = 0.15
GLOW_SIZE = 0.15  # for glowing loot and lanterns
GLOW_COLOR = 0.55, 1.0, 0.85

# How far noises carry; through a wall half as far, except for the alarm
ARRIVAL_NOISE = length(3)
STEP_NOISE = length(4)
LANDING_NOISE = length(10)
TAKEDOWN_NOISE = length(2)
BREAKING_NOISE = length(5)
ITEM_NOISE = length(6)  # A loud landing carries as far as the thief's.
BOARDS_NOISE = length(12)
SHOUT_NOISE = length(16)
ALARM_NOISE = length(60)
STRIDE = length(2.4)  # the distance run between loud steps
WALL_MUFFLING = 2  # divides a noise's radius

# Being seen
SHIN_HEIGHT = length(0.25)  # the lowest point of a body that is looked for
SEEN_IN_THE_DARK = length(1.5)  # Nearer than this, darkness hides nobody.
METER = 720  # a full detection meter
NOTICE_BRIGHT = METER // ticks(0.4)  # what a camera's or an ordinary guard's meter gains in a tick
NOTICE_DIM = METER // ticks(1.2)
NOTICE_ARRIVAL = METER // 2  # the extra gain for seeing the thief arrive by teleport
METER_HOLDS = ticks(1)  # how long the thief must be out of view before a meter fades
METER_FADE = METER // ticks(3)
ONE_DISTURBANCE = ticks(1)  # To a sentry, noises and trails this close together are one disturbance.
GAZE_TURN = 3  # the degrees that a guard raises or lowers his gaze in a tick

# The teleport's trail
TRAIL_LASTS = ticks(1)
TRAIL_PIECE = length(0.5)  # A trail is lit and looked for in pieces of at most this length.
TRAIL_LOOK_EVERY = ticks(0.1)  # how often guards look for a trail after its first tick

# Bells and the lockdown
MUFFLE = ticks(1.5)  # how long the thief works to muffle a bell
LOCKDOWN_STAGES = len(SETTINGS["lockdown"].fields)
LOCKDOWN_GAP = ticks(15)  # the least time between two stages

# Doors and the alarm
DOOR_AJAR = ticks(1.5)  # how long a door that a guard has opened stays open
ALARM_LASTS = ticks(15)
ALARM_REPEATS = ticks(1)  # how often it sounds while a camera still has the thief in view

# Keyholes
KEYHOLE_REACH = length(0.9)  # how near a door the thief's eye must be to see through its keyhole
KEYHOLE_SPREAD = 70  # how far to each side he then sees, in hundredths of the distance ahead

# Interaction and combat
REACH = length(1.25)
REACH_UP = length(0.35)  # above the thief's head and below his feet
QUICKEST_POCKET = ticks(0.5)  # longer than a guard takes to turn to a teleport behind him
PUMP = ticks(0.5)  # how long the thief works at a pump
DROP_ATTACK_FALL = length(2)  # the shortest fall, since any teleport, that knocks a guard out
