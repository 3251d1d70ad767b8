// Lamps, pass 1, for boxes. This follows shadow_polygon.glsl.
in vec4 box;   // the caster's left, top, right and bottom
in vec2 near;  // its point nearest the emitter
in float far;  // the distance beyond which the shadow does not matter

flat out vec4 v_box;
flat out vec2 v_near;

void main() {
    extrude_shadow(near, -normalize(near), far);
    v_box = box;
    v_near = near;
}
