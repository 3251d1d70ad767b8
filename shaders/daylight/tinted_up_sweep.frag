// Coloured daylight, pass 2, on the way up. Each texel stands for a group of four in the finer level, and holds the
// running total within its own group of four.
uniform sampler2D finer;

out vec4 total;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    total = vec4(0.0);
    for (int group = texel.x & ~3; group <= texel.x; group++) {
        total += texelFetch(finer, ivec2(4 * group + 3, texel.y), 0);
    }
}
