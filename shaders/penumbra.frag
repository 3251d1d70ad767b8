// Finds the span of the emitter that one caster hides from this texel, as spans.py does on the CPU.
//
// Blending merges the spans, measured as shares of the emitter's area:
//   r (max)  how much is hidden from the start     b (max)  where the last span in the middle ends
//   g (max)  how much is hidden from the end       a (sum)  how wide the spans in the middle are
// That is exact for up to one span in the middle. An emitter that may have more gets a surface for each of
// several bands of its width.
flat in vec4 v_box;
flat in vec4 v_placing;
flat in vec4 v_near_band;
flat in vec2 v_surface;

out vec4 hidden;

void main() {
    vec2 point = (gl_FragCoord.xy - v_surface - v_placing.xy) * v_placing.zw;
    vec4 to = v_box - point.xyxy;
    bool right = to.x > 0.0, below = to.y > 0.0, left = to.z < 0.0, above = to.w < 0.0;

    // The ways to the caster's two outermost corners: (a.x, b.x) and (a.y, b.y).
    vec2 dx = vec2(below || (left && !above) ? to.z : to.x, above || (left && !below) ? to.z : to.x);
    vec2 dy = vec2(left || (above && !right) ? to.w : to.y, right || (above && !left) ? to.w : to.y);
    vec2 aim = clamp((point.y * dx - point.x * dy) * inversesqrt(dx * dx + dy * dy), -1.0, 1.0);

    // A way that leads away from the emitter passes it on that corner's own side.
    bvec2 towards = lessThan(dx * v_near_band.x + dy * v_near_band.y, vec2(0.0));
    aim = vec2(towards.x ? aim.x : towards.y ? -1.0 : 1.0, towards.y ? aim.y : 1.0);
    if (!(right || below || left || above)) aim = vec2(-1.0, 1.0);

    vec2 square = aim * aim;
    vec2 area = 0.5 + aim * (0.5 + (1.0 - square) * (0.1297086 + 0.0617842 * square));
    vec2 span = clamp(area * v_near_band.w - v_near_band.z, 0.0, 1.0);

    bool from_start = span.x <= 0.0, from_end = span.y >= 1.0;
    hidden.rg = vec2(from_start ? span.y : 0.0, from_end ? 1.0 - span.x : 0.0);
    hidden.ba = from_start || from_end ? vec2(0.0) : vec2(span.y, span.y - span.x);
}
