// Lamps, pass 2, for boxes. This follows shadow_polygon.glsl and caster.glsl.
flat out vec4 v_box;
flat out vec2 v_near;

void main() {
    v_box = box;
    v_near = nearest_point();
    vec4 corners = silhouette_corners();
    extrude_shadow(v_near, -normalize(v_near), corners, vec4(tangent(corners.xy, 1.0), tangent(corners.zw, -1.0)));
}
