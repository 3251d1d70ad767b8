// Adds one daylight to the glow, by the number of its directions that reach each texel.
uniform sampler2D steps;
uniform sampler2D totals;
uniform vec3 color;

out vec4 light;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), four = ivec2(texel.x >> 2, texel.y);
    vec4 own = texelFetch(steps, four, 0);
    vec2 pair = (texel.x & 2) == 0 ? own.rg : own.ba;
    float count = texelFetch(totals, four, 0).a - own.a + ((texel.x & 1) == 0 ? pair.x : pair.y);
    light = vec4(color * count, 0.0);
}
