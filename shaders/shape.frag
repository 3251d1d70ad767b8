// Shades one shape of a draw list, as render/draw/brush_kernel.py does on the CPU. Colours are premultiplied by alpha.
uniform sampler2D atlas;  // Its bytes are in BGRA order.
uniform vec4 shadow_color;

flat in int v_kind;
flat in vec3 v_color;
flat in vec4 v_first;
flat in vec4 v_second;
flat in vec4 v_third;
in vec3 v_texel_and_opacity;

out vec4 color;

const int PICTURE = 0, RECTANGLE = 1, SEGMENT = 2, DISC = 3, TRIANGLE = 4;

vec4 picture() {
    // Clamping keeps the filter from reading the picture's neighbours in the atlas.
    vec2 texel = clamp(v_texel_and_opacity.xy, v_third.xy + 0.5, v_third.zw - 0.5);
    return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0).bgra * v_texel_and_opacity.z;
}

vec4 segment() {
    bool capped = v_third.x > 0.0;
    float softness = v_third.y, shadow = v_third.z, reach = max(v_first.z, v_second.z) + 0.5 + shadow;
    vec2 span = v_second.xy - v_first.xy;
    float along = dot(gl_FragCoord.xy - v_first.xy, span) / max(dot(span, span), 1e-9);
    vec4 nearest = mix(v_first, v_second, clamp(along, 0.0, 1.0));
    float depth = nearest.z + 0.5 + shadow - distance(gl_FragCoord.xy, nearest.xy);
    float opacity = capped || (along >= 0.0 && along < 1.0) ? min(nearest.w, 1.0) : 0.0;
    float coverage = clamp(min((depth - shadow) / (1.0 + softness * reach), 2.0 * nearest.z), 0.0, 1.0);
    float darkness = shadow > 0.0 ? clamp(depth, 0.0, 1.0) * opacity * shadow_color.a : 0.0;
    opacity *= softness > 0.0 ? coverage * coverage : coverage;
    return mix(vec4(shadow_color.rgb, 1.0) * darkness, vec4(v_color, 1.0), opacity);
}

vec4 disc() {
    float hole = v_third.x, softness = v_third.y, reach = v_first.z + 0.5;
    float from_centre = distance(gl_FragCoord.xy, v_first.xy);
    float coverage = clamp((reach - from_centre) / (1.0 + softness * reach), 0.0, 1.0);
    float outside_hole = hole > 0.0 ? clamp(from_centre - hole * v_first.z + 0.5, 0.0, 1.0) : 1.0;
    return vec4(v_color, 1.0) * coverage * coverage * outside_hole * min(v_first.w, 1.0);
}

void main() {
    if (v_kind == PICTURE) {
        color = picture();
    } else if (v_kind == SEGMENT) {
        color = segment();
    } else if (v_kind == DISC) {
        color = disc();
    } else {
        color = vec4(v_color, 1.0) * clamp(v_texel_and_opacity.z, 0.0, 1.0);
    }
}
