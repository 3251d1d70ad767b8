// Lamps, pass 2, for an ellipse. This follows spans.glsl and shape_spans.glsl.
flat in vec4 v_plane;
flat in vec4 v_ends;

out vec4 hidden;

void main() {
    hidden = hide(ellipse_span(texel_in_emitter_space(), v_plane, v_ends));
}
