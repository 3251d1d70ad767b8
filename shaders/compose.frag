// What the thief sees is the world times the light. The rest is covered, in a colour for each cell.
uniform sampler2D cover;
uniform vec4 cells;  // the frame's corner in the world's pixels, and the first cell of `cover`
uniform float scale;
uniform int stripe;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 place = gl_FragCoord.xy + cells.xy;
    bool striped = (int(floor((place.x + place.y - 0.5) / float(stripe))) & 1) == 1;
    vec3 covered = texelFetch(cover, ivec2(floor(place / scale) - cells.zw), 0).rgb * (striped ? 0.875 : 1.0);
    color = vec4(is_seen(pixel) ? art_at(pixel) * light_at(pixel) : covered, 1.0);
}
