// Lamps, pass 1. Each instance extrudes one caster's shadow polygon into its emitter's mask in the atlas.
//
// The polygon holds umbra and penumbra alike. It is a fan of six vertices in emitter space (see lamps/casters.py):
//   0     the point nearest the emitter     2, 4  the far ends of the shadow's outer edges
//   1, 5  the corners a and b               3     a far point between those edges
uniform vec2 atlas_size;

in vec4 corners;  // the corners a and b, at which the shadow's outer edges start
in vec4 edges;    // the directions of those edges
in vec4 emitter;  // the emitter's centre from the mask's corner, and its half axes, in texels
in vec4 mask;     // the mask's left, top, width and height in the atlas
in vec2 band;     // the index of the mask's band, and the number of bands

flat out vec4 v_emitter;
flat out vec4 v_mask_band;

// Vertices snap to a fraction of a texel. Growing by more than that (conservative rasterisation) leaves no crack
// between two shadows.
const float GROWTH = 0.25;

// Places this vertex. Vertex 0 is at `point` and grows along `growth`, and the shadow matters only as far as `far`.
void extrude_shadow(vec2 point, vec2 growth, float far) {
    vec2 out_a = vec2(edges.y, -edges.x), out_b = vec2(-edges.w, edges.z);
    vec2 middle = normalize(edges.xy + edges.zw - out_a - out_b);
    // This is far enough that the two closing edges stay outside the circle of radius `far`.
    float reach = far * inversesqrt(0.5 + 0.5 * dot(middle, edges.xy));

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
    vec2 texel = emitter.xy + point * emitter.zw + growth * emitter.zw * (GROWTH / min(emitter.z, emitter.w));

    gl_Position = clip_position(mask.xy + texel, atlas_size);
    // Four clip planes stand in for a scissor rectangle, which cannot change between instances.
    gl_ClipDistance[0] = texel.x;
    gl_ClipDistance[1] = texel.y;
    gl_ClipDistance[2] = mask.z - texel.x;
    gl_ClipDistance[3] = mask.w - texel.y;
    v_emitter = vec4(emitter.xy, 1.0 / emitter.zw);
    v_mask_band = vec4(mask.xy, band);
}
