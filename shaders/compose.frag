// A pixel in the thief's sight is the world times the light. Every other pixel shows the fog of war.
uniform sampler2D fog;
// These two are in 255ths (see render/compose/compositor.py).
uniform float glow_threshold;
uniform vec3 edge_of_sight;

out vec4 color;

const vec3 GLOW_TINT = vec3(0.75, 1.0, 1.25);

bool touches_sight(ivec2 pixel) {
    ivec2 low = max(pixel - 1, 0), high = min(pixel + 1, textureSize(fog, 0) - 1);
    return is_seen(ivec2(low.x, pixel.y)) || is_seen(ivec2(high.x, pixel.y))
        || is_seen(ivec2(pixel.x, low.y)) || is_seen(ivec2(pixel.x, high.y));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 fog_color = texelFetch(fog, pixel, 0).rgb;
    if (is_seen(pixel)) {
        vec3 incoming = light_at(pixel);
        // The fog's brightest lines, such as a ladder's, show faintly wherever the light is weaker than they are.
        float glow = fog_color.g - glow_threshold / 255.0 - max(incoming.r, max(incoming.g, incoming.b));
        color = vec4(tone_mapped(max(world_at(pixel) * incoming, glow * GLOW_TINT)), 1.0);
    } else {
        color = vec4(touches_sight(pixel) ? fog_color + edge_of_sight / 255.0 : fog_color, 1.0);
    }
}
