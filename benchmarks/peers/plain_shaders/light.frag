#version 330 core

uniform sampler2D mask;
uniform vec3 color;
in vec2 offset;
out vec4 light;

void main() {
    float lit = texelFetch(mask, ivec2(gl_FragCoord.xy), 0).r;
    light = vec4(color * lit * max(1.0 - length(offset), 0.0), 0.0);
}
