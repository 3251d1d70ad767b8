// Covers the viewport.
void main() {
    gl_Position = clip_position(strip_corner(), vec2(1.0));
}
