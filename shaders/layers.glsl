// The layers of a frame. Light and sight lie on sheets that wrap round (see cache.py).
uniform sampler2D world;
uniform sampler2D light;
uniform sampler2D sight;
uniform ivec2 sheet_origin;

ivec2 on_sheet(ivec2 pixel) {
    ivec2 size = textureSize(light, 0), texel = pixel + sheet_origin;
    return texel - size * ivec2(greaterThanEqual(texel, size));
}

vec3 art_at(ivec2 pixel) {
    return texelFetch(world, pixel, 0).bgr;
}

vec3 light_at(ivec2 pixel) {
    return texelFetch(light, on_sheet(pixel), 0).rgb;
}

bool is_seen(ivec2 pixel) {
    return texelFetch(sight, on_sheet(pixel), 0).r > 0.5;
}
