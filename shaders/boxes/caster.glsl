// Lamps, passes 1 and 2. These functions find the outline of a box's shadow, as lamps/casters.py does.
in vec4 box;  // the caster's left, top, right and bottom, in emitter space

vec2 nearest_point() {
    return clamp(vec2(0.0), box.xy, box.zw);
}

// Returns the silhouette corners a and b. A face lies between them only if the whole emitter is in front of it.
vec4 silhouette_corners() {
    bool left = box.x >= 1.0, top = box.y >= 1.0, right = box.z <= -1.0, bottom = box.w <= -1.0;
    vec4 corners = nearest_point().xyxy;
    corners.xz = top ? box.zx : bottom ? box.xz : corners.xz;
    corners.yw = left ? box.yw : right ? box.wy : corners.yw;
    return corners;
}

// Returns the direction of a ray that grazes the emitter and passes a corner. Its angle is the smaller if `side` is 1.
vec2 tangent(vec2 corner, float side) {
    float square = dot(corner, corner);
    return (corner * sqrt(max(square - 1.0, 0.0)) + side * vec2(corner.y, -corner.x)) / square;
}
