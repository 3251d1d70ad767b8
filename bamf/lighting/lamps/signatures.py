"""The hashes by which the tile cache tells whether an emitter's light has changed."""

import numpy as np

from bamf.lighting.jit import Record, helper


@helper
def hash_emitter(emitter: Record, lamp: Record) -> np.uint64:
    """Hash all that an emitter's light depends on, apart from its casters, its mirror, its colour and brightness."""
    signature = hash_floats(np.uint64(1), emitter.x, emitter.y, emitter.half_w, emitter.half_h)
    signature = hash_floats(signature, lamp.x, lamp.y, lamp.radius, lamp.falloff)
    return hash_floats(signature, lamp.aim_x, lamp.aim_y, lamp.cone_cosine, 0.0)


@helper
def hash_shape_caster(seed: np.uint64, caster: Record) -> np.uint64:
    signature, points = seed + np.uint64(caster.kind + 1), caster.points
    for i in range(caster.edges):
        signature = hash_floats(signature, points[i, 0], points[i, 1], points[i + 1, 0], points[i + 1, 1])
    return signature


@helper
def sign_emitter(emitter: Record, lamp: Record, shade_signature: np.uint64) -> None:
    emitter.shade_signature = shade_signature
    emitter.signature = hash_floats(shade_signature, lamp.red, lamp.green, lamp.blue, emitter.weight)


@helper
def hash_floats(state: np.uint64, a: float, b: float, c: float, d: float) -> np.uint64:
    for value in (a, b, c, d):
        state = mix_bits(state ^ np.float64(value).view(np.uint64))
    return state


@helper
def mix_bits(bits: np.uint64) -> np.uint64:
    """Mix a 64-bit hash by xorshift and multiply, so that every input bit changes about half of the output bits."""
    odd = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
    bits = (bits ^ bits >> np.uint64(32)) * odd
    bits = (bits ^ bits >> np.uint64(29)) * odd
    return bits ^ bits >> np.uint64(32)
