// Lamps, pass 1, for chains and ellipses. This follows umbra_polygon.glsl.
in vec4 corners;  // where the umbra's edges cross the caster's back plane
in vec4 edges;    // the directions of those edges

void main() {
    extrude_umbra(corners, edges);
}
