// Draws one quad over the whole viewport.
void main() {
    gl_Position = clip_position(strip_corner(), vec2(1.0));
}
