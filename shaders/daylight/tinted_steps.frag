// Coloured daylight, pass 1. Adds the edge's step from its own column to the end of that group of four columns.
// So the last of each group holds its whole step, which the prefix sum carries on along the row.
uniform vec2 origin;

flat in vec3 v_tint;
flat in vec3 v_line;

out vec4 steps;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy + origin);
    int column = max(int(ceil(v_line.x + v_line.y * (float(texel.y) - v_line.z))), int(origin.x));
    steps = vec4(texel.x >= column && texel.x >> 2 == column >> 2 ? v_tint : vec3(0.0), 0.0);
}
