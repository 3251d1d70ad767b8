// Lamps, pass 1. Extrudes one caster's umbra, which needs no shading. This follows mask.glsl.
//
// The polygon is a strip of five vertices: the corners a and b, the far ends of the edges from them, and a far point
// between those. It is shrunk a little, so that it never hides a texel that sees some of the emitter.

// Places this vertex. The umbra lies behind the line between `corners`, and its edges run from them along `edges`.
void extrude_umbra(vec4 corners, vec4 edges) {
    vec2 in_a = vec2(-edges.y, edges.x), in_b = vec2(edges.w, -edges.z);
    vec2 front = (corners.zw - corners.xy) / max(distance(corners.xy, corners.zw), 1e-10);
    // Each corner moves in along its bisector, by a distance that depends on the sine of its angle.
    vec2 sines = vec2(dot(front, in_a), -dot(front, in_b)), shrink = snap_margin() / max(sines, 1e-3);
    vec2 a = corners.xy + (edges.xy + front) * shrink.x, b = corners.zw + (edges.zw - front) * shrink.y;
    bool has_area = min(sines.x, sines.y) > 1e-3 && dot(b - a, front) > 0.0;

    vec2 middle = normalize(edges.xy + edges.zw + in_a + in_b), centre = (a + b) / 2.0;
    vec3 lengths = max(reach_of(edges.xy, middle) - vec3(dot(a, edges.xy), dot(b, edges.zw), dot(centre, middle)), 0.0);
    float closing = -dot(edges.xy, in_b);
    // Edges that converge stop at the tip where they cross.
    if (closing > 0.0) lengths.xy = min(lengths.xy, vec2(dot(a - b, in_b), dot(b - a, in_a)) / closing);
    vec2 end_a = a + edges.xy * lengths.x, end_b = b + edges.zw * lengths.y;

    vec2 strip[5] = vec2[5](a, b, end_a, end_b, closing > 0.0 ? end_b : centre + middle * lengths.z);
    place_vertex(has_area ? strip[gl_VertexID] : vec2(0.0));
}
