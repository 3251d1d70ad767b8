// One instance is the lit rim of one wall's face (see wall_faces.py).
uniform vec2 frame_size;

in vec4 rim;
in vec4 air;
in vec4 art;
in float depth;
in float strip;
in float own_light;

flat out vec4 v_air;
flat out vec4 v_art;
flat out float v_depth;
flat out float v_strip;
flat out float v_own_light;

void main() {
    gl_Position = clip_position(mix(rim.xy, rim.zw, strip_corner()), frame_size);
    v_air = air;
    v_art = art;
    v_depth = depth;
    v_strip = strip;
    v_own_light = own_light;
}
