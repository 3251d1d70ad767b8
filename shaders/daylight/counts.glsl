uniform sampler2D counts;
uniform float odd_row_unit;

// Returns the number of a daylight's directions that reach a texel of the region.
float directions_at(ivec2 texel) {
    float both = packed_column(counts, texel.x, texel.y >> 1), odd = floor((both + 0.5) / odd_row_unit);
    return (texel.y & 1) == 0 ? both - odd * odd_row_unit : odd;
}
