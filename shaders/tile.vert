// One instance is one tile, at its place on the sheet.
uniform vec2 sheet_size;
uniform float tile_size;

in vec2 on_sheet;
in vec2 in_glow;

flat out vec2 v_shift;

void main() {
    gl_Position = clip_position(on_sheet + strip_corner() * tile_size, sheet_size);
    v_shift = in_glow - on_sheet;
}
