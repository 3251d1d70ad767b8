// Stores a tile of the FINAL layer as tile.frag does, but adds the STATIC tile under it too.
uniform sampler2D source;
uniform sampler2D under;
uniform vec3 ambient;

flat in vec2 v_shift;

out vec4 light;

void main() {
    vec3 beneath = ambient + texelFetch(under, ivec2(gl_FragCoord.xy), 0).rgb;
    light = vec4(beneath + texelFetch(source, ivec2(gl_FragCoord.xy + v_shift), 0).rgb, 1.0);
}
