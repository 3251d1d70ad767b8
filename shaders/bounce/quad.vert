// Each instance covers the box of texels round one quad (see bounce/tiles.py).
uniform vec2 light_map_size;

in vec2 in_slot;
in vec4 in_box;
in vec2 in_height;
in vec4 in_sides;
in vec3 in_fill_0;
in vec3 in_fill_1;
in vec3 in_fill_2;
in vec3 in_fill_3;

flat out vec4 v_frame;  // the centre of the tile's first texel, the quad's top, and one over its height
flat out vec4 v_sides;
flat out vec3 v_top_left;
flat out vec3 v_top_right;
flat out vec3 v_bottom_left;
flat out vec3 v_bottom_right;

void main() {
    gl_Position = clip_position(in_slot + mix(in_box.xy, in_box.zw, strip_corner()), light_map_size);
    v_frame = vec4(in_slot + 0.5, in_height);
    v_sides = in_sides;
    v_top_left = in_fill_0;
    v_top_right = in_fill_1;
    v_bottom_left = in_fill_2;
    v_bottom_right = in_fill_3;
}
