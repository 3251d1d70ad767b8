// Lamps, pass 2. These functions hide the span that a caster covers from a texel. They follow offsets.glsl.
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

// Returns what to blend into the mask for the span between two offsets.
vec4 hide(vec2 offset) {
    vec2 span = in_band(offset, v_mask_band.zw);
    bool from_start = span.x <= 0.0, from_end = span.y >= 1.0;
    vec2 middle = from_start || from_end ? vec2(0.0) : vec2(span.y, span.y - span.x);
    return vec4(from_start ? span.y : 0.0, from_end ? 1.0 - span.x : 0.0, middle);
}
