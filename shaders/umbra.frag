// Lamps, pass 1. Hides the whole emitter (see spans.glsl). The depth buffer then keeps pass 2 from shading the texel.
out vec4 hidden;

void main() {
    hidden = vec4(1.0, 0.0, 0.0, 0.0);
}
