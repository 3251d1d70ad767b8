// Each instance covers one tile of the light map, and says where that tile is in a source (see cache.py).
uniform vec2 light_map_size;
uniform float tile_size;

// These are the positions of the tile's top left corner, in texels.
in vec2 in_light_map;
in vec2 in_source;

flat out vec2 v_shift;

void main() {
    gl_Position = clip_position(in_light_map + strip_corner() * tile_size, light_map_size);
    v_shift = in_source - in_light_map;
}
