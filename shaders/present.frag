// Stretches the finished frame over an area of the window, whose rows run from the bottom up.
uniform sampler2D frame;
uniform vec4 area;

out vec4 color;

void main() {
    vec2 share = (gl_FragCoord.xy - area.xy) / area.zw;
    color = vec4(texture(frame, vec2(share.x, 1.0 - share.y)).rgb, 1.0);
}
