// These functions are prepended to every vertex shader.

// Converts a position in texels to clip space.
// Every texture holds its top row first, so texel coordinates need no flip until the screen.
vec4 clip_position(vec2 texel, vec2 target_size) {
    return vec4(texel / target_size * 2.0 - 1.0, 0.0, 1.0);
}

// Returns this vertex's corner of a four-vertex triangle strip, from (0, 0) to (1, 1).
vec2 strip_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}
