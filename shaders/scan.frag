// Daylight, pass 2. Does one round of a prefix sum along each row (a Hillis-Steele scan of radix 8).
// Every round makes the stretch that is summed eight times as long.
uniform sampler2D source;
uniform int stride;

out vec4 total;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        int x = texel.x - i * stride;
        sum += x >= 0 ? texelFetch(source, ivec2(max(x, 0), texel.y), 0).a : 0.0;
    }
    total = vec4(sum);
}
