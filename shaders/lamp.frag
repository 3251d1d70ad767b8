// Lamps, pass 3. Adds one mask's light to the accumulation buffer: the colour, times the falloff and the cone, times
// the fraction of the emitter that spans.glsl left visible. This follows glass.glsl or no_glass.glsl.
uniform sampler2D atlas;

flat in vec4 v_lamp;
flat in vec4 v_color;
flat in vec3 v_cone;
flat in vec3 v_clip;
flat in vec2 v_shift;

out vec4 light;

// Two shadows that meet may each have been rounded down in the atlas.
const float ROUNDING = 4.0 / 65535.0;

void main() {
    vec4 hidden = texelFetch(atlas, ivec2(gl_FragCoord.xy + v_shift), 0);
    // The window from low to high is visible, except for the part of the middle span that lies within it.
    float low = hidden.r, high = 1.0 - hidden.g;
    float middle = max(min(hidden.b, high) - max(hidden.b - hidden.a, low), 0.0);
    float visible = max(high - low - middle - ROUNDING, 0.0) / (1.0 - ROUNDING);

    // The offset from the lamp is in radii. The falloffs are linear, square and banded, in that order.
    vec2 offset = (gl_FragCoord.xy - v_lamp.xy) * v_lamp.zw;
    float t = length(offset), linear = 1.0 - t;
    float falloff = v_color.a == 0.0 ? linear : v_color.a == 1.0 ? linear * linear : t <= 2.0 / 3.0 ? 1.0 : 0.4;
    bool lit = t < 1.0 && dot(offset, v_cone.xy) >= v_cone.z * t && dot(gl_FragCoord.xy, v_clip.xy) > v_clip.z;
    // An unlit texel gets an empty window, which costs no search for panes.
    vec3 color = v_color.rgb * tint(vec2(low, lit ? high : low), vec2(hidden.b - hidden.a, hidden.b));
    light = vec4(color * (lit ? visible * falloff : 0.0), 0.0);
}
