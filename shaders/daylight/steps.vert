// Daylight, pass 1. Each instance draws one edge of a lit polygon (see daylight/edges.py) as a thin parallelogram.
//
// Each texel of the target packs four columns and two rows of the light map (see gl/daylight.py).
uniform vec2 steps_size;

in vec2 rows;  // the edge's first row, and the row after its last
in vec3 line;  // its step, its x on the first row, and its slope

flat out vec2 v_rows;
flat out vec3 v_line;

void main() {
    vec2 corner = strip_corner();
    float y = corner.y == 0.0 ? floor(rows.x / 2.0) : ceil(rows.y / 2.0);
    // The quad is wide enough to hold the centres of the texels that both rows fall in, however the vertices snap.
    // Clipping makes vertices that snap in y too, which moves a nearly level edge far in x, so the slope gets a margin.
    float x = line.y + line.z * (2.0 * y - rows.x - 0.5) + 1.125 * abs(line.z) * (corner.x - 0.5);
    gl_Position = clip_position(vec2(x / 4.0 + mix(-0.35, 0.85, corner.x), y), steps_size);
    v_rows = rows;
    v_line = line;
}
