// Lamps, pass 2. Extrudes one caster's shadow polygon, which holds umbra and penumbra alike. This follows mask.glsl.
//
// The polygon is a strip of six vertices (see lamps/casters.py):
//   0     the point nearest the emitter     3, 4  the far ends of the shadow's outer edges
//   1, 2  the corners a and b               5     a far point between those edges
// It is grown a little (conservative rasterisation), which leaves no crack between two shadows.
flat out vec4 v_emitter;
flat out vec4 v_mask_band;

// Places this vertex. Vertex 0 is at `point` and grows along `growth`. The outer edges run from `corners` along `edges`.
void extrude_shadow(vec2 point, vec2 growth, vec4 corners, vec4 edges) {
    vec2 out_a = vec2(edges.y, -edges.x), out_b = vec2(-edges.w, edges.z);
    vec2 middle = normalize(edges.xy + edges.zw - out_a - out_b);
    float reach = reach_of(edges.xy, middle);

    if (gl_VertexID == 5) {
        point = middle * reach;
        growth = middle;
    } else if (gl_VertexID > 0) {
        bool on_a = (gl_VertexID & 1) == 1;
        vec2 edge = on_a ? edges.xy : edges.zw;
        point = on_a ? corners.xy : corners.zw;
        growth = (on_a ? out_a : out_b) - edge;
        if (gl_VertexID > 2) {
            point += edge * max(reach - dot(point, edge), 0.0);
            growth += 2.0 * edge;
        }
    }
    place_vertex(point + growth * snap_margin());
    v_emitter = vec4(emitter.xy, 1.0 / emitter.zw);
    v_mask_band = vec4(mask.xy, far_band.yz);
}
