// Daylight, pass 1. Adds the edge's step to each of this texel's four columns from the edge's own column on.
// Alpha is the last column, so it holds the texel's whole step, which scan.frag carries on along the row.
flat in vec4 v_line;

out vec4 steps;

void main() {
    float column = max(ceil(v_line.y + v_line.z * (gl_FragCoord.y - v_line.w)), 0.0);
    float within = column - 4.0 * floor(gl_FragCoord.x);
    steps = within < 0.0 ? vec4(0.0) : v_line.x * step(within, vec4(0.0, 1.0, 2.0, 3.0));
}
