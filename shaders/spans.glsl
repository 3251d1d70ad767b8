// Lamps, pass 2. These functions find the span of the emitter that a caster hides from a texel, as lamps/spans.py does.
//
// Blending takes the union of the spans, which are measured as fractions of the emitter's area:
//   r (max)  how much is hidden from the start     b (max)  where the last span in the middle ends
//   g (max)  how much is hidden from the end       a (sum)  how wide the spans in the middle are
// That is exact for up to one span in the middle. An emitter that may have more gets a mask for each of several bands
// of its width.
flat in vec4 v_emitter;    // the emitter's centre from the mask's corner, and one over its half axes, in texels
flat in vec4 v_mask_band;  // the mask's corner in the atlas, the band's index, and the number of bands

vec2 texel_in_emitter_space() {
    return (gl_FragCoord.xy - v_mask_band.xy - v_emitter.xy) * v_emitter.zw;
}

// Returns the offsets of two rays from a point, along (dx.x, dy.x) and (dx.y, dy.y). A ray's offset is the signed
// distance at which it passes the emitter's centre. One that leads along `away` passes the emitter on its own side.
vec2 span_between(vec2 point, vec2 dx, vec2 dy, vec2 away) {
    vec2 offset = clamp((point.y * dx - point.x * dy) * inversesqrt(dx * dx + dy * dy), -1.0, 1.0);
    bvec2 towards = lessThanEqual(dx * away.x + dy * away.y, vec2(0.0));
    return vec2(towards.x ? offset.x : towards.y ? -1.0 : 1.0, towards.y ? offset.y : 1.0);
}

// Returns what to blend into the mask for the span between two offsets.
vec4 hide(vec2 offset) {
    // A polynomial fit turns each offset into the fraction of the disc before it, which is then scaled to this band.
    vec2 square = offset * offset;
    vec2 area = 0.5 + offset * (0.5 + (1.0 - square) * (0.1297086 + 0.0617842 * square));
    vec2 span = clamp(area * v_mask_band.w - v_mask_band.z, 0.0, 1.0);

    bool from_start = span.x <= 0.0, from_end = span.y >= 1.0;
    vec2 middle = from_start || from_end ? vec2(0.0) : vec2(span.y, span.y - span.x);
    return vec4(from_start ? span.y : 0.0, from_end ? 1.0 - span.x : 0.0, middle);
}
