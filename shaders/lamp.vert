// Lamps, pass 3. Each instance draws one mask's visibility polygon (see lamps/horizon.py) into the accumulation buffer.
//
// The polygon is a fan from the emitter's centre, so texels that are surely dark are never shaded.
uniform vec2 accumulator_size;
uniform sampler2D polygons;  // a row for each instance, with the distance of each vertex in emitter space

in vec4 emitter;  // the emitter's centre in the accumulator, and its half axes, in texels
in vec4 lamp;     // the lamp's centre in the accumulator, and one over its radius in texels
in vec4 color;    // the light's colour, and the index of its falloff
in vec3 cone;     // the spot's direction, and the cosine of half its width
in vec3 clip;     // an image lights only the texels whose dot product with xy is more than z
in vec2 shift;    // the offset from the accumulator to the mask in the atlas

flat out vec4 v_lamp;
flat out vec4 v_color;
flat out vec3 v_cone;
flat out vec3 v_clip;
flat out vec2 v_shift;
flat out vec4 v_emitter;
flat out int v_mask;

void main() {
    int sectors = textureSize(polygons, 0).x, quarter = sectors / 4;
    vec2 point = vec2(0.0);
    if (gl_VertexID > 0) {
        int sector = (gl_VertexID - 1) % sectors;
        // Turn the sector's diamond angle into a direction in the first quadrant, and rotate that into place.
        float rise = float(sector % quarter) / float(quarter);
        vec2 direction = normalize(vec2(1.0 - rise, rise));
        if (sector / quarter % 2 == 1) direction = vec2(-direction.y, direction.x);
        if (sector / quarter >= 2) direction = -direction;
        point = direction * texelFetch(polygons, ivec2(sector, gl_InstanceID), 0).r;
    }
    gl_Position = clip_position(emitter.xy + point * emitter.zw, accumulator_size);
    v_lamp = lamp;
    v_color = color;
    v_cone = cone;
    v_clip = clip;
    v_shift = shift;
    v_emitter = vec4(emitter.xy, 1.0 / emitter.zw);
    v_mask = gl_InstanceID;
}
