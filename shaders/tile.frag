// Stores a tile: the glow, over the ambient light or over another sheet.
uniform sampler2D glow;
uniform sampler2D under;
uniform vec3 ambient;
uniform float under_share;

flat in vec2 v_shift;

out vec4 light;

void main() {
    vec3 beneath = ambient + under_share * texelFetch(under, ivec2(gl_FragCoord.xy), 0).rgb;
    light = vec4(beneath + texelFetch(glow, ivec2(gl_FragCoord.xy + v_shift), 0).rgb, 1.0);
}
