// Daylight, pass 2, on the way down. Adds to a texel the total of all before it, which the coarser level now holds.
uniform sampler2D coarser;

out vec4 before;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    before = vec4(texel.x > 0 ? packed_column(coarser, max(texel.x - 1, 0), texel.y) : 0.0);
}
