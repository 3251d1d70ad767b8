// Lamps, pass 2, for chains, grazed edges and ellipses (see lamps/shape_casters.py). This follows shadow_polygon.glsl.
in vec4 corners;     // the corners a and b, at which the shadow's outer edges start
in vec4 edges;       // the directions of those edges
in vec2 near;        // the shadow polygon's point nearest the emitter
in vec4 plane;       // the normal and the distance of the front plane, and 1 for a grazed edge or a lit ellipse
in vec4 ends;        // a chain's two ends, or an ellipse's centre and half axes
in vec4 joints;      // the first two corners between those ends
in vec2 last_joint;  // the third

flat out vec4 v_plane;
flat out vec4 v_ends;
flat out vec4 v_joints;
flat out vec2 v_last_joint;

void main() {
    extrude_shadow(near, -normalize(near) - plane.xy, corners, edges);
    v_plane = plane;
    v_ends = ends;
    v_joints = joints;
    v_last_joint = last_joint;
}
