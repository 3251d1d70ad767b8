// Returns one column of a row from a texture that packs four columns into each texel.
float packed_column(sampler2D source, int column, int row) {
    vec4 four = texelFetch(source, ivec2(column >> 2, row), 0);
    vec2 two = (column & 2) == 0 ? four.rg : four.ba;
    return (column & 1) == 0 ? two.x : two.y;
}
