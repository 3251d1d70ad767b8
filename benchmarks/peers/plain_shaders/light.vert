#version 330 core
// A quad over the whole view, which the scissor cuts down to the light's reach.

uniform vec4 view; // x, y, width, height
uniform vec3 lamp; // x, y and 1 / radius, which is 0 for a light that does not fade
out vec2 offset;   // From the lamp, in radii.

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
    offset = (view.xy + corner * view.zw - lamp.xy) * lamp.z;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}
