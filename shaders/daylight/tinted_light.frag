// Coloured daylight, pass 3. Lights a tile by the white directions, less what glass absorbs and plus what mirrors add.
uniform sampler2D tints;
uniform vec2 origin;  // the texel of the region that the corner of `tints` stands for
uniform vec3 color;  // the light of one direction

flat in vec2 v_shift;

out vec4 light;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy + v_shift);
    light = vec4(color * max(directions_at(texel) + texelFetch(tints, texel - ivec2(origin), 0).rgb, 0.0), 1.0);
}
