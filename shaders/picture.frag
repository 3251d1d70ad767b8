// Draws a picture that pygame made, whose bytes are in BGRA order.
uniform sampler2D picture;

out vec4 color;

void main() {
    color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).bgra;
    color.a = max(color.a * 255.0 - 1.0, 0.0) / 254.0;  // The overlay is cleared to an alpha of 1 in 255, not 0.
}
