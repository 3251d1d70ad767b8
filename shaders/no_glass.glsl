// Lamps, pass 3. This stands in for glass.glsl where no light passes through a pane.
vec3 tint(vec2 window, vec2 middle) {
    return vec3(1.0);
}
