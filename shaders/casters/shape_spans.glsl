// Lamps. These functions find the span that a caster other than a box covers from a point, as lamps/shape_spans.py
// does. They follow offsets.glsl, and penumbra.vert describes their arguments.

// A texel this near an edge counts as behind it, so that rounding leaves no specks along the edge (see grid.py).
const float SKIN = 1.0 / 1024.0;

float turn(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// Returns the span of a chain or a grazed edge. `texel` is the size of a texel in emitter space.
vec2 edges_span(vec2 point, vec2 texel, vec4 plane, vec4 ends, vec4 joints, vec2 last_joint) {
    // Find the edge that lies in the texel's direction from the emitter. A grazed edge is one straight line.
    vec4 edge = vec4(ends.xy, joints.xy);
    edge = turn(joints.xy, point) > 0.0 ? joints : edge;
    edge = turn(joints.zw, point) > 0.0 ? vec4(joints.zw, last_joint) : edge;
    edge = turn(last_joint, point) > 0.0 ? vec4(last_joint, ends.zw) : edge;
    edge = plane.w > 0.0 ? ends : edge;
    vec2 along = edge.zw - edge.xy, skin = plane.w > 0.0 ? vec2(0.0) : SKIN * texel;
    bool behind = turn(along, point - edge.xy) < dot(abs(along.yx), skin)
        && dot(point, plane.xy) > plane.z - dot(abs(plane.xy), skin);

    vec2 span = span_between(point, ends.zx - point.x, ends.wy - point.y, plane.xy * plane.w);
    return behind && span.y > span.x ? span : vec2(1.0);
}

vec2 ellipse_span(vec2 point, vec4 plane, vec4 ends) {
    // Find the texel's two tangents where the ellipse is the unit circle. Their squared length is the point's power.
    vec2 to = (ends.xy - point) / ends.zw;
    float power = dot(to, to) - 1.0, reach = sqrt(abs(power));
    vec2 dx = (to.x * reach + vec2(to.y, -to.y)) * (ends.z / ends.w), dy = to.y * reach + vec2(-to.x, to.x);
    vec2 span = span_between(point, dx, dy, plane.xy);

    // From inside, the span is the whole emitter, or none of it if the ellipse is lit.
    return power > 0.0 ? span : vec2(2.0 * plane.w - 1.0, 1.0);
}
