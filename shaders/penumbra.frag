// Lamps, pass 1. Finds the span of the emitter that one caster hides from this texel, as lamps/spans.py does.
//
// Blending takes the union of the spans, which are measured as fractions of the emitter's area:
//   r (max)  how much is hidden from the start     b (max)  where the last span in the middle ends
//   g (max)  how much is hidden from the end       a (sum)  how wide the spans in the middle are
// That is exact for up to one span in the middle. An emitter that may have more gets a mask for each of several bands
// of its width.
flat in vec4 v_box;        // the caster's left, top, right and bottom, in emitter space
flat in vec4 v_emitter;    // the emitter's centre from the mask's corner, and one over its half axes, in texels
flat in vec4 v_near_band;  // the caster's point nearest the emitter, the band's index, and the number of bands
flat in vec2 v_mask;       // the mask's corner in the atlas

out vec4 hidden;

void main() {
    // Take the texel to emitter space, and find on which sides of it the caster lies.
    vec2 point = (gl_FragCoord.xy - v_mask - v_emitter.xy) * v_emitter.zw;
    vec4 to = v_box - point.xyxy;
    bool right = to.x > 0.0, below = to.y > 0.0, left = to.z < 0.0, above = to.w < 0.0;

    // The rays to the caster's two silhouette corners are dx = (a.x, b.x) and dy = (a.y, b.y). A ray's offset is the
    // signed distance at which it passes the emitter's centre.
    vec2 dx = vec2(below || (left && !above) ? to.z : to.x, above || (left && !below) ? to.z : to.x);
    vec2 dy = vec2(left || (above && !right) ? to.w : to.y, right || (above && !left) ? to.w : to.y);
    vec2 offset = clamp((point.y * dx - point.x * dy) * inversesqrt(dx * dx + dy * dy), -1.0, 1.0);

    // A ray that leads away from the emitter passes it on that corner's own side.
    bvec2 towards = lessThan(dx * v_near_band.x + dy * v_near_band.y, vec2(0.0));
    offset = vec2(towards.x ? offset.x : towards.y ? -1.0 : 1.0, towards.y ? offset.y : 1.0);
    // A texel inside the caster sees none of the emitter.
    if (!(right || below || left || above)) offset = vec2(-1.0, 1.0);

    // A polynomial fit turns each offset into the fraction of the disc before it, which is then scaled to this band.
    vec2 square = offset * offset;
    vec2 area = 0.5 + offset * (0.5 + (1.0 - square) * (0.1297086 + 0.0617842 * square));
    vec2 span = clamp(area * v_near_band.w - v_near_band.z, 0.0, 1.0);

    bool from_start = span.x <= 0.0, from_end = span.y >= 1.0;
    hidden.rg = vec2(from_start ? span.y : 0.0, from_end ? 1.0 - span.x : 0.0);
    hidden.ba = from_start || from_end ? vec2(0.0) : vec2(span.y, span.y - span.x);
}
