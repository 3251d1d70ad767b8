// Copies a buffer out of the light map, which wraps round, into a texture of its own for the user's program.
uniform sampler2D light_map;
uniform ivec2 origin;  // the buffer's top left texel in the light map

out vec4 light;

void main() {
    light = texelFetch(light_map, (ivec2(gl_FragCoord.xy) + origin) % textureSize(light_map, 0), 0);
}
