// Daylight, pass 2, on the way up. Packs the running totals of four texels of the finer level into one texel.
uniform sampler2D finer;

out vec4 totals;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(4, 1);
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        total += texelFetch(finer, first + ivec2(i, 0), 0).a;
        totals[i] = total;
    }
}
