// One instance is the lit rim of one wall's face (see wall_faces.py).
uniform vec2 frame_size;

in vec4 rim;
in vec4 air;

flat out vec4 v_air;

void main() {
    gl_Position = clip_position(mix(rim.xy, rim.zw, strip_corner()), frame_size);
    v_air = air;
}
