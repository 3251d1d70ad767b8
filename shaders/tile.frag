// Stores a tile of the light map. A STATIC tile is the accumulated light, and a FINAL tile is the accumulated light
// plus the ambient light and the STATIC tile under it.
uniform sampler2D accumulator;
uniform sampler2D under;
uniform vec3 ambient;
uniform float under_weight;

flat in vec2 v_shift;

out vec4 light;

void main() {
    vec3 beneath = ambient + under_weight * texelFetch(under, ivec2(gl_FragCoord.xy), 0).rgb;
    light = vec4(beneath + texelFetch(accumulator, ivec2(gl_FragCoord.xy + v_shift), 0).rgb, 1.0);
}
