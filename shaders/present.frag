// Puts the finished frame in the window, whose rows run from the bottom up.
uniform sampler2D frame;
uniform ivec2 corner;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - corner;
    color = vec4(texelFetch(frame, ivec2(pixel.x, textureSize(frame, 0).y - 1 - pixel.y), 0).rgb, 1.0);
}
