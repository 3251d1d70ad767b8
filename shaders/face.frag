// Lights the rim of a wall. No light enters a solid, so each pixel takes the light and the visibility of the nearest
// pixel of air, and fades out towards the face's depth (see wall_faces.py).
uniform float hardness;

flat in vec4 v_air;
flat in vec4 v_art;
flat in float v_depth;
flat in float v_strip;
flat in float v_own_light;

out vec4 color;

// Returns a place from `first` to `last`. Past either end, the strip at that end is mirrored to and fro.
ivec2 folded(ivec2 place, ivec2 first, ivec2 last, int strip) {
    ivec2 nearest = clamp(place, first, last);
    ivec2 inward = strip - abs(abs(nearest - place) % (2 * strip) - strip);
    return clamp(nearest + sign(nearest - place) * inward, first, last);
}

void main() {
    ivec2 first = ivec2(v_air.xy), last = ivec2(v_air.zw) - 1;
    ivec2 pixel = ivec2(gl_FragCoord.xy), nearest = clamp(pixel, first, last);
    vec3 art = world_at(folded(pixel, ivec2(v_art.xy), ivec2(v_art.zw) - 1, int(v_strip)));
    vec2 inward = vec2(pixel - nearest) / v_depth;
    float share = is_seen(nearest) ? clamp(hardness * (1.0 - dot(inward, inward)), 0.0, 1.0) : 0.0;
    vec3 incoming = light_at(nearest);
    float white = max(v_own_light - floor(brightest(incoming) / 2.0), 0.0);
    color = vec4(tone_mapped(art * shown_light(incoming, white)), share);
}
