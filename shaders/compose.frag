// A pixel in the thief's sight is the lit world, every other pixel is the cover, and a line runs between the two.
// The uniforms are those of render/compose/shading.py.
uniform sampler2D cover;
uniform int rim_width;
uniform vec4 rim_shape;  // the least contrast, the most light, the level at which it is gone, and its fade
uniform vec3 edge_color;
uniform vec3 edge_shape;  // the majority at which the line ends, its slope, and its opacity

out vec4 color;

const int EDGE_REACH = 3;
const int EDGE_SQUARE = (2 * EDGE_REACH + 1) * (2 * EDGE_REACH + 1);

bool is_seen_near(ivec2 pixel) {
    return is_seen(clamp(pixel, ivec2(0), textureSize(cover, 0) - 1));
}

// Only neighbours in sight count, so that no rim tells of anything hidden.
float neighbour_value(ivec2 pixel) {
    return min(pixel.x, pixel.y) >= 0 && is_seen(pixel) ? brightest(world_at(pixel)) : 1.0;
}

float rim_light(ivec2 pixel, vec3 art, vec3 incoming) {
    float darkness = clamp((rim_shape.z - brightest(incoming)) / rim_shape.w, 0.0, 1.0);
    float darkest = min(neighbour_value(pixel - ivec2(rim_width, 0)), neighbour_value(pixel - ivec2(0, rim_width)));
    return floor(darkness * clamp(round(255.0 * (brightest(art) - darkest)) - rim_shape.x, 0.0, rim_shape.y));
}

float edge_opacity(ivec2 pixel, bool in_sight) {
    // Four samples rule out nearly every pixel, which spares it the whole square.
    bvec4 around = bvec4(
        is_seen_near(pixel + ivec2(-2, -2)), is_seen_near(pixel + ivec2(2, -2)),
        is_seen_near(pixel + ivec2(-2, 2)), is_seen_near(pixel + ivec2(2, 2))
    );
    int samples = around == bvec4(in_sight) ? 0 : EDGE_SQUARE, other_side = 0, side = 2 * EDGE_REACH + 1;
    for (int index = 0; index < samples; index++) {
        other_side += int(is_seen_near(pixel + ivec2(index % side, index / side) - EDGE_REACH) != in_sight);
    }
    float majority = float(EDGE_SQUARE - other_side - EDGE_SQUARE / 2);
    return clamp((edge_shape.x - majority) * edge_shape.y, 0.0, edge_shape.z) / 256.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    bool in_sight = is_seen(pixel);
    vec3 shown = texelFetch(cover, pixel, 0).rgb;
    if (in_sight) {
        vec3 art = world_at(pixel), incoming = light_at(pixel);
        shown = art * shown_light(incoming, rim_light(pixel, art, incoming));
    }
    shown = mix(shown, edge_color / 255.0, edge_opacity(pixel, in_sight));
    color = vec4(in_sight ? tone_mapped(shown) : shown, 1.0);
}
