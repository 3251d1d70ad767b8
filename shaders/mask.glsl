// Lamps, passes 1 and 2. Each instance draws a polygon, given in emitter space, into its emitter's mask in the atlas.
uniform vec2 atlas_size;

in vec4 emitter;   // the emitter's centre from the mask's corner, and its half axes, in texels
in vec4 mask;      // the mask's left, top, width and height in the atlas
in vec3 far_band;  // how far the shadow matters, the index of the mask's band, and the number of bands

// Vertices snap to a fraction of a texel. Returns a distance in emitter space that is surely more than that.
float snap_margin() {
    return 0.25 / min(emitter.z, emitter.w);
}

// Returns how far two edges and a point between them must reach, for the sides that join them to lie beyond the light.
float reach_of(vec2 edge, vec2 middle) {
    return far_band.x * inversesqrt(0.5 + 0.5 * dot(middle, edge));
}

void place_vertex(vec2 point) {
    vec2 texel = emitter.xy + point * emitter.zw;
    gl_Position = clip_position(mask.xy + texel, atlas_size);
    // Four clip planes stand in for a scissor rectangle, which cannot change between instances.
    gl_ClipDistance[0] = texel.x;
    gl_ClipDistance[1] = texel.y;
    gl_ClipDistance[2] = mask.z - texel.x;
    gl_ClipDistance[3] = mask.w - texel.y;
}
