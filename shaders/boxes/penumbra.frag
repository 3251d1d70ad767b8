// Lamps, pass 2, for boxes. This follows spans.glsl.
flat in vec4 v_box;   // the caster's left, top, right and bottom, in emitter space
flat in vec2 v_near;  // its point nearest the emitter

out vec4 hidden;

void main() {
    // Find on which sides of the texel the caster lies, and so the rays to its two silhouette corners.
    vec2 point = texel_in_emitter_space();
    vec4 to = v_box - point.xyxy;
    bool right = to.x > 0.0, below = to.y > 0.0, left = to.z < 0.0, above = to.w < 0.0;
    vec2 dx = vec2(below || (left && !above) ? to.z : to.x, above || (left && !below) ? to.z : to.x);
    vec2 dy = vec2(left || (above && !right) ? to.w : to.y, right || (above && !left) ? to.w : to.y);
    vec2 span = span_between(point, dx, dy, v_near);

    // A texel inside the caster sees none of the emitter.
    hidden = hide(right || below || left || above ? span : vec2(-1.0, 1.0));
}
