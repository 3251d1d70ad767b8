// Blends a quad's fill with the direct light. The sides are tested here, since a rasteriser would snap them to its grid.
uniform sampler2D direct;

flat in vec4 v_frame;
flat in vec4 v_sides;
flat in vec3 v_top_left;
flat in vec3 v_top_right;
flat in vec3 v_bottom_left;
flat in vec3 v_bottom_right;

out vec4 light;

void main() {
    vec2 texel = gl_FragCoord.xy - v_frame.xy;
    float down = (texel.y - v_frame.z) * v_frame.w;
    vec2 sides = v_sides.xy + v_sides.zw * down;
    if (texel.x < sides.x || texel.x >= sides.y) discard;
    float across = (texel.x - sides.x) / (sides.y - sides.x);
    vec3 fill = mix(mix(v_top_left, v_bottom_left, down), mix(v_top_right, v_bottom_right, down), across);
    vec3 straight = texelFetch(direct, ivec2(gl_FragCoord.xy), 0).rgb;
    light = vec4(straight + (1.0 - straight) * (1.0 - straight) * fill, 1.0);
}
