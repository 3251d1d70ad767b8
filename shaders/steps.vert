// Daylight, pass 1. Each instance draws one edge of a lit polygon (see daylight/edges.py) as a thin parallelogram.
//
// Each texel of the target packs four columns of the light map, one to a channel.
uniform vec2 steps_size;

in vec2 rows;  // the edge's first row, and the row after its last
in vec3 line;  // its step of +1 or -1, its x on the first row, and its slope

flat out vec4 v_line;

void main() {
    vec2 corner = strip_corner();
    float y = mix(rows.x, rows.y, corner.y);
    float x = line.y + line.z * (y - rows.x - 0.5);
    // The quad is wide enough to hold the centre of the texel that the edge falls in, however the vertices snap.
    gl_Position = clip_position(vec2(x / 4.0 + mix(-0.35, 0.85, corner.x), y), steps_size);
    v_line = vec4(line, rows.x + 0.5);
}
