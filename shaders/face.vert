// One instance is the lit rim of one wall's face (see wall_faces.py).
uniform vec2 frame_size;

in vec4 rim;
in vec4 air;
in float depth;
in float own_light;

flat out vec4 v_air;
flat out float v_depth;
flat out float v_own_light;
flat out int v_is_floor;

void main() {
    gl_Position = clip_position(mix(rim.xy, rim.zw, strip_corner()), frame_size);
    v_air = air;
    v_depth = depth;
    v_own_light = own_light;
    v_is_floor = int(rim.x < air.z && air.x < rim.z);
}
