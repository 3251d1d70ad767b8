// Daylight, pass 3. Adds one daylight to the accumulation buffer, by the number of its directions that reach the texel.
uniform sampler2D steps;   // the output of steps.frag
uniform sampler2D totals;  // the output of scan.frag
uniform vec3 color;        // the light of one direction

out vec4 light;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), group = ivec2(texel.x >> 2, texel.y);
    vec4 own = texelFetch(steps, group, 0);
    vec2 pair = (texel.x & 2) == 0 ? own.rg : own.ba;
    // The count is the sum of the packed texels before this one, plus the steps within it up to this column.
    float count = texelFetch(totals, group, 0).a - own.a + ((texel.x & 1) == 0 ? pair.x : pair.y);
    light = vec4(color * count, 0.0);
}
