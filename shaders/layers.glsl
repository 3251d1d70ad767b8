// These functions read the layers of a frame, and are prepended to compose.frag and face.frag.
//
// `light` and `sight` are light maps, which wrap round (see lighting/cache.py). `sight` is lit where the thief can see.
uniform sampler2D world;
uniform sampler2D light;
uniform sampler2D sight;
uniform ivec2 light_map_origin;
uniform sampler2D tones;  // the player's brightness, for each value of a byte (see brightness.py)
// These are in 255ths (see shading.py). `bands` is where dim light starts, and bright.
uniform vec2 bands;
uniform float bright_step;
uniform float top_up_luma;
uniform float band_blend;
uniform vec3 shadow_tint;

ivec2 light_map_texel(ivec2 pixel) {
    ivec2 size = textureSize(light, 0), texel = pixel + light_map_origin;
    return texel - size * ivec2(greaterThanEqual(texel, size));
}

vec3 world_at(ivec2 pixel) {
    return texelFetch(world, pixel, 0).rgb;
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// Returns the true light in 255ths.
vec3 light_at(ivec2 pixel) {
    return min(floor(texelFetch(light, light_map_texel(pixel), 0).rgb * 256.0), 255.0);
}

// Returns the light to multiply art by, given the true light and some more white.
vec3 shown_light(vec3 incoming, float white) {
    float level = brightest(incoming), luma = floor(dot(incoming, vec3(2.0, 5.0, 1.0) / 8.0));
    vec2 in_band = clamp((level - bands) / band_blend + 0.5, 0.0, 1.0);
    float top_up = max(min(level, top_up_luma) - luma, 0.0);
    vec3 lit = min(incoming + top_up, level + floor(top_up / 2.0)), dark = max(level + shadow_tint, 0.0);
    float shadow = min(level / band_blend, 1.0 - in_band.x);
    float dimming = floor((clamp(level, bands.x, bands.y) - bands.x) / 4.0);
    float band_step = floor(in_band.y * (bright_step + dimming)) - dimming;
    return clamp((floor(mix(lit, dark, shadow)) + band_step + white) / 255.0, 0.0, 1.0);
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
