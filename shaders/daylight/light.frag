// Daylight, pass 3. Lights a tile of the light map by the number of a daylight's directions that reach each texel.
uniform vec3 color;  // the light of one direction

flat in vec2 v_shift;

out vec4 light;

void main() {
    light = vec4(color * directions_at(ivec2(gl_FragCoord.xy + v_shift)), 1.0);
}
