// Daylight, pass 1. Adds the edge's step to each of this texel's four columns from the edge's own column on.
// Alpha is the last column, so it holds the texel's whole step, which the prefix sum carries on along the row.
uniform float odd_row_unit;

flat in vec2 v_rows;
flat in vec3 v_line;

out vec4 steps;

// Returns 1 for each of this texel's columns that the edge steps in one row, and otherwise 0.
vec4 stepped_in(float row) {
    float column = max(ceil(v_line.y + v_line.z * (row - v_rows.x)), 0.0) - 4.0 * floor(gl_FragCoord.x);
    bool is_crossed = column >= 0.0 && row >= v_rows.x && row < v_rows.y;
    return step(is_crossed ? column : 4.0, vec4(0.0, 1.0, 2.0, 3.0));
}

void main() {
    float row = 2.0 * floor(gl_FragCoord.y);
    steps = v_line.x * (stepped_in(row) + odd_row_unit * stepped_in(row + 1.0));
}
