#version 330 core
// A solid and its shadow, as a strip: the corner nearest the source, the two its rays graze, then those at infinity.

uniform vec4 view;   // x, y, width, height
uniform vec3 source; // A point if z is 1, and the direction of a source infinitely far away if z is 0.
in vec4 solid;       // left, top, right, bottom

void main() {
    vec2 facing = step(solid.zw * source.z, source.xy) - step(source.xy, solid.xy * source.z);
    vec2 across = vec2(-facing.y, facing.x) * (gl_VertexID % 2 == 1 ? 2.0 : -2.0);
    vec2 side = gl_VertexID == 0 ? facing : sign(facing + across);
    vec2 corner = mix(solid.xy, solid.zw, side * 0.5 + 0.5);
    vec3 point = gl_VertexID < 3 ? vec3(corner, 1.0) : vec3(corner * source.z - source.xy, 0.0);
    vec2 clip = (point.xy - view.xy * point.z) / view.zw * 2.0 - point.z;
    gl_Position = vec4(clip.x, -clip.y, 0.0, point.z);
}
