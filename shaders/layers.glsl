// These functions read the layers of a frame, and are prepended to compose.frag and face.frag.
//
// `light` and `sight` are light maps, which wrap round (see lighting/cache.py). `sight` is lit where the thief can see.
uniform sampler2D world;
uniform sampler2D light;
uniform sampler2D sight;
uniform ivec2 light_map_origin;
uniform sampler2D tones;  // the player's brightness, for each value of a byte (see brightness.py)

ivec2 light_map_texel(ivec2 pixel) {
    ivec2 size = textureSize(light, 0), texel = pixel + light_map_origin;
    return texel - size * ivec2(greaterThanEqual(texel, size));
}

vec3 world_at(ivec2 pixel) {
    return texelFetch(world, pixel, 0).rgb;
}

vec3 light_at(ivec2 pixel) {
    return texelFetch(light, light_map_texel(pixel), 0).rgb;
}

float tone_mapped(float level) {
    return texelFetch(tones, ivec2(level * 255.0 + 0.5, 0), 0).r;
}

vec3 tone_mapped(vec3 lit) {
    return vec3(tone_mapped(lit.r), tone_mapped(lit.g), tone_mapped(lit.b));
}

bool is_seen(ivec2 pixel) {
    return texelFetch(sight, light_map_texel(pixel), 0).r > 0.5;
}
