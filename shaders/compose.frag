// What the thief sees is the world times the light. The rest is covered.
uniform sampler2D cover;
// In 255ths (see compositor.py).
uniform float chalk_from;
uniform vec3 edge_of_sight;

out vec4 color;

const vec3 CHALK = vec3(0.75, 1.0, 1.25);

bool touches_sight(ivec2 pixel) {
    ivec2 low = max(pixel - 1, 0), high = min(pixel + 1, textureSize(cover, 0) - 1);
    return is_seen(ivec2(low.x, pixel.y)) || is_seen(ivec2(high.x, pixel.y))
        || is_seen(ivec2(pixel.x, low.y)) || is_seen(ivec2(pixel.x, high.y));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 paper = texelFetch(cover, pixel, 0).bgr;
    if (is_seen(pixel)) {
        vec3 falling = light_at(pixel);
        float chalk = paper.g - chalk_from / 255.0 - max(falling.r, max(falling.g, falling.b));
        color = vec4(toned(max(art_at(pixel) * falling, chalk * CHALK)), 1.0);
    } else {
        color = vec4(touches_sight(pixel) ? paper + edge_of_sight / 255.0 : paper, 1.0);
    }
}
