// Lamps. These functions measure rays by their offsets, as lamps/spans.py does. A ray's offset is the signed distance
// at which it passes the emitter's centre, in emitter space.

// Returns the offsets of two rays from a point, along (dx.x, dy.x) and (dx.y, dy.y). One that leads along `away` passes
// the emitter on its own side.
vec2 span_between(vec2 point, vec2 dx, vec2 dy, vec2 away) {
    vec2 offset = clamp((point.y * dx - point.x * dy) * inversesqrt(dx * dx + dy * dy), -1.0, 1.0);
    bvec2 towards = lessThanEqual(dx * away.x + dy * away.y, vec2(0.0));
    return vec2(towards.x ? offset.x : towards.y ? -1.0 : 1.0, towards.y ? offset.y : 1.0);
}

// Returns the fraction of a band that lies before each of two offsets. `band` is its index and the number of bands.
vec2 in_band(vec2 offset, vec2 band) {
    // A polynomial fit turns each offset into the fraction of the disc before it.
    vec2 square = offset * offset;
    vec2 area = 0.5 + offset * (0.5 + (1.0 - square) * (0.1297086 + 0.0617842 * square));
    return clamp(area * band.y - band.x, 0.0, 1.0);
}
