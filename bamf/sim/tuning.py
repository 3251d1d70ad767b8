"""Every number in the rules. They are written in tiles and seconds, and kept as whole units and ticks."""

from bamf.geometry import TILE

TICKS_PER_SECOND = 60


def length(tiles: float) -> int:
    return round(tiles * TILE)


def speed(tiles_per_second: float) -> int:
    return round(tiles_per_second * TILE / TICKS_PER_SECOND)


def acceleration(tiles_per_second_squared: float) -> int:
    return round(tiles_per_second_squared * TILE / TICKS_PER_SECOND / TICKS_PER_SECOND)


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


# The identity of the rules. Raise it with any change to how an existing level plays; the pinned runs check that.
REVISION = 2

# The body, of thief and guards alike
HALF_WIDTH = length(0.35)
HEIGHT = length(1.75)
CROUCHED_HEIGHT = length(0.9)
EYE_BELOW_TOP = length(0.25)

# Running
RUN = speed(9)
SNEAK = speed(3.5)
GROUND_GRIP = acceleration(90)
SLIDE_FRICTION = acceleration(7)
AIR_STEERING = acceleration(55)
AIR_DRAG = acceleration(20)  # with no direction held, and only up to run speed

# Jumping and falling
GRAVITY = acceleration(40)
JUMP = speed(15)
JUMP_CUT = speed(5)  # what is left of a jump once its key is let go
APEX = speed(2.5)  # slower than this, holding jump halves gravity
COYOTE = ticks(0.1)
JUMP_BUFFER = ticks(0.1)
CORNER_CORRECTION = length(0.3)
LOUD = speed(20)  # from here on a landing is heard, and no ledge, wall or ladder can be caught
FATAL = speed(32)
TERMINAL = speed(40)

# Parkour
WALL_REACH = length(0.1)
WALL_JUMP_CLEARANCE = length(0.5)  # falling, he needs this much air under him to jump off a wall
WALL_JUMP = speed(14)
WALL_JUMP_COMMITMENT = ticks(0.15)  # steering is ignored for this long
LEDGE_WINDOW = length(0.6)  # how far below the top of the head a ledge can be caught
LEDGE_PAUSE = ticks(0.2)  # he hangs this long before pushing at the wall pulls him up
MANTLE = speed(9)
MANTLE_COMMITMENT = 2  # ticks without steering as he goes over the top
CLIMB = speed(5.5)
SPRING_LEAST = speed(8)  # anything gentler just stands on it
PILE_SINK = speed(4)
PILE_RUSTLE = speed(8)  # a faster fall into a pile is shown and sounded
CRUMBLE_HOLDS = ticks(0.5)
CRUMBLE_RETURNS = ticks(5)

# The teleport
NUDGE = length(1)
AIM_STEP = length(0.001)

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
SEARCHLIGHT_SIZE = 0.15
GLOW_SIZE = 0.15
GLOW_COLOR = 0.55, 1.0, 0.85

# How far noises carry; through a wall half as far, except for the alarm
ARRIVAL_NOISE = length(3)
STEP_NOISE = length(4)
LANDING_NOISE = length(10)
TAKEDOWN_NOISE = length(2)
BREAKING_NOISE = length(5)
SHOUT_NOISE = length(16)
ALARM_NOISE = length(60)
STRIDE = length(2.4)
WALL_MUFFLING = 2  # divides a noise's radius

# Being seen
SHIN_HEIGHT = length(0.25)  # the lowest point of a body that is looked for
SEEN_IN_THE_DARK = length(1.5)
METER = 720
NOTICE_BRIGHT = METER // ticks(0.4)
NOTICE_DIM = METER // ticks(1.2)
NOTICE_ARRIVAL = METER // 2
METER_HOLDS = ticks(1)
METER_FADE = METER // ticks(3)

# Guards
DOOR_AJAR = ticks(1.5)
ALARM_LASTS = ticks(15)
ALARM_REPEATS = ticks(1)  # while a camera still has him in view

# The thief's hands
REACH = length(1.25)
REACH_UP = length(0.35)  # above his head and below his feet
TAKEDOWN = ticks(0.8)
DROP_ATTACK_FALL = length(2)
