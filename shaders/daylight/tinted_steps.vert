// Coloured daylight, pass 1. Each instance draws one tinted edge (see daylight/strips.py) as a thin parallelogram.
uniform vec2 steps_size;
uniform vec2 origin;  // the texel of the region that the target's corner stands for

in vec2 rows;  // the edge's first row, and the row after its last
in vec3 tint;  // its step
in vec2 line;  // its x on the first row, and its slope

flat out vec3 v_tint;
flat out vec3 v_line;

void main() {
    vec2 corner = strip_corner();
    float y = corner.y == 0.0 ? rows.x : rows.y;
    // The quad reaches from the edge to the end of its group of four columns, however the vertices snap.
    float x = line.x + line.y * (y - rows.x - 0.5) + mix(0.0, 5.0, corner.x) + abs(line.y) * (corner.x - 0.5) / 32.0;
    gl_Position = clip_position(vec2(x, y) - origin, steps_size);
    v_tint = tint;
    v_line = vec3(line, rows.x);
}
