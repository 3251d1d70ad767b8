// Daylight, pass 3. Lights a tile of the light map by the number of a daylight's directions that reach each texel.
uniform sampler2D counts;
uniform float odd_row_unit;
uniform vec3 color;  // the light of one direction

flat in vec2 v_shift;

out vec4 light;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy + v_shift);
    float both = packed_column(counts, texel.x, texel.y >> 1), odd = floor((both + 0.5) / odd_row_unit);
    light = vec4(color * ((texel.y & 1) == 0 ? both - odd * odd_row_unit : odd), 1.0);
}
