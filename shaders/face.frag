// Lights the rim of a wall. No light enters a solid, so each pixel takes the light and the visibility of the nearest
// pixel of air, and fades out over `depth` pixels.
uniform float depth;
uniform float min_light;

flat in vec4 v_air;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), nearest = clamp(pixel, ivec2(v_air.xy), ivec2(v_air.zw) - 1);
    vec2 inward = vec2(pixel - nearest) / depth;
    float share = is_seen(nearest) ? max(1.0 - dot(inward, inward), 0.0) : 0.0;
    color = vec4(tone_mapped(world_at(pixel) * min(light_at(nearest) + min_light, 1.0)), share);
}
