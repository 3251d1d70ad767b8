// Lamps, pass 2, for a chain or a grazed edge. This follows spans.glsl, and matches lamps/shape_spans.py.
flat in vec4 v_plane;
flat in vec4 v_ends;
flat in vec4 v_joints;
flat in vec2 v_last_joint;

out vec4 hidden;

// A texel this near an edge counts as behind it, so that rounding leaves no specks along the edge (see grid.py).
const float SKIN = 1.0 / 1024.0;

float turn(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

void main() {
    // Find the edge that lies in the texel's direction from the emitter. A grazed edge is one straight line.
    vec2 point = texel_in_emitter_space();
    vec4 edge = vec4(v_ends.xy, v_joints.xy);
    edge = turn(v_joints.xy, point) > 0.0 ? v_joints : edge;
    edge = turn(v_joints.zw, point) > 0.0 ? vec4(v_joints.zw, v_last_joint) : edge;
    edge = turn(v_last_joint, point) > 0.0 ? vec4(v_last_joint, v_ends.zw) : edge;
    edge = v_plane.w > 0.0 ? v_ends : edge;
    vec2 along = edge.zw - edge.xy, skin = v_plane.w > 0.0 ? vec2(0.0) : SKIN * v_emitter.zw;
    bool behind = turn(along, point - edge.xy) < dot(abs(along.yx), skin)
        && dot(point, v_plane.xy) > v_plane.z - dot(abs(v_plane.xy), skin);

    vec2 span = span_between(point, v_ends.zx - point.x, v_ends.wy - point.y, v_plane.xy * v_plane.w);
    hidden = hide(behind && span.y > span.x ? span : vec2(1.0));
}
