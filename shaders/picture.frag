// Draws a picture that pygame made, whose bytes are in BGRA order.
uniform sampler2D picture;

out vec4 color;

void main() {
    color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).bgra;
}
