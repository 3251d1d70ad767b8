// One instance is one edge of a daylight's shadow polygon (see daylight.py), drawn as a thin parallelogram.
// Each texel of the target holds four columns, one to a channel.
uniform vec2 steps_size;

in vec2 rows;  // top, bottom
in vec3 line;  // step, x, slope

flat out vec4 v_line;

void main() {
    vec2 corner = strip_corner();
    float y = mix(rows.x, rows.y, corner.y);
    float x = line.y + line.z * (y - rows.x - 0.5);
    // Wide enough to hold the centre of the texel that the edge falls in, however the vertices snap.
    gl_Position = clip_position(vec2(x / 4.0 + mix(-0.35, 0.85, corner.x), y), steps_size);
    v_line = vec4(line, rows.x + 0.5);
}
