// Coloured daylight, pass 2, on the way down. Adds to a texel the total of all the groups before its own.
uniform sampler2D coarser;

out vec4 before;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    before = texel.x > 3 ? texelFetch(coarser, ivec2((texel.x >> 2) - 1, texel.y), 0) : vec4(0.0);
}
