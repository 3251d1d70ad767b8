// Lamps, pass 2, for a chain or a grazed edge. This follows spans.glsl and shape_spans.glsl.
flat in vec4 v_plane;
flat in vec4 v_ends;
flat in vec4 v_joints;
flat in vec2 v_last_joint;

out vec4 hidden;

void main() {
    hidden = hide(edges_span(texel_in_emitter_space(), v_emitter.zw, v_plane, v_ends, v_joints, v_last_joint));
}
