// Steps the light from the edge's column to the end of this texel. scan.frag carries it on from there.
flat in vec4 v_line;

out vec4 steps;

void main() {
    float column = max(ceil(v_line.y + v_line.z * (gl_FragCoord.y - v_line.w)), 0.0);
    float within = column - 4.0 * floor(gl_FragCoord.x);
    steps = within < 0.0 ? vec4(0.0) : v_line.x * step(within, vec4(0.0, 1.0, 2.0, 3.0));
}
