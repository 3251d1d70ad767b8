// Lamps, pass 1, for boxes. This follows umbra_polygon.glsl and caster.glsl.
void main() {
    vec4 corners = silhouette_corners();
    extrude_umbra(corners, vec4(tangent(corners.xy, -1.0), tangent(corners.zw, 1.0)));
}
