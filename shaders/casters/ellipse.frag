// Lamps, pass 2, for an ellipse. This follows spans.glsl, and matches lamps/shape_spans.py.
flat in vec4 v_plane;
flat in vec4 v_ends;

out vec4 hidden;

void main() {
    // Find the texel's two tangents where the ellipse is the unit circle. Their squared length is the point's power.
    vec2 point = texel_in_emitter_space(), to = (v_ends.xy - point) / v_ends.zw;
    float power = dot(to, to) - 1.0, reach = sqrt(abs(power));
    vec2 dx = (to.x * reach + vec2(to.y, -to.y)) * (v_ends.z / v_ends.w), dy = to.y * reach + vec2(-to.x, to.x);
    vec2 span = span_between(point, dx, dy, v_plane.xy);

    // A texel inside sees none of the emitter, or all of it if the ellipse is lit.
    hidden = hide(power > 0.0 ? span : vec2(2.0 * v_plane.w - 1.0, 1.0));
}
