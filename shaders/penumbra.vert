// One instance is the shadow polygon of one caster, drawn into its emitter's surface in the atlas.
// It is a fan of six vertices, in emitter space (see casters.py), and holds umbra and penumbra alike.
uniform vec2 atlas_size;

in vec4 box;      // left, top, right, bottom
in vec2 near;
in vec4 corners;  // a, b
in vec4 edges;    // the directions of the penumbra's outer edges at a and b
in float far;
in vec4 placing;  // the emitter's centre from the surface's corner, and its half axes, in texels
in vec4 surface;  // left, top, width, height in the atlas
in vec2 band;

flat out vec4 v_box;
flat out vec4 v_placing;
flat out vec4 v_near_band;
flat out vec2 v_surface;

// Vertices snap to a fraction of a texel. Growing by more than that leaves no crack between two shadows.
const float GROWTH = 0.25;

void main() {
    vec2 out_a = vec2(edges.y, -edges.x), out_b = vec2(-edges.w, edges.z);
    vec2 middle = normalize(edges.xy + edges.zw - out_a - out_b);
    // Far enough that the two closing edges stay outside the circle of radius `far`.
    float reach = far * inversesqrt(0.5 + 0.5 * dot(middle, edges.xy));

    vec2 point = near, growth = -normalize(near);
    if (gl_VertexID == 3) {
        point = middle * reach;
        growth = middle;
    } else if (gl_VertexID > 0) {
        bool on_a = gl_VertexID < 3;
        vec2 edge = on_a ? edges.xy : edges.zw;
        point = on_a ? corners.xy : corners.zw;
        growth = (on_a ? out_a : out_b) - edge;
        if (gl_VertexID == 2 || gl_VertexID == 4) {
            point += edge * max(reach - dot(point, edge), 0.0);
            growth += 2.0 * edge;
        }
    }
    vec2 texel = placing.xy + point * placing.zw + growth * placing.zw * (GROWTH / min(placing.z, placing.w));

    gl_Position = clip_position(surface.xy + texel, atlas_size);
    gl_ClipDistance[0] = texel.x;
    gl_ClipDistance[1] = texel.y;
    gl_ClipDistance[2] = surface.z - texel.x;
    gl_ClipDistance[3] = surface.w - texel.y;
    v_box = box;
    v_placing = vec4(placing.xy, 1.0 / placing.zw);
    v_near_band = vec4(near, band);
    v_surface = surface.xy;
}
