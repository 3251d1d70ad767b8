// One instance is one surface, drawn as a fan out to its emitter's rim (see horizon.py).
uniform vec2 glow_size;
uniform sampler2D rims;

in vec4 placing;  // the emitter's centre in the glow, and its half axes, in texels
in vec4 lamp;     // the lamp's centre in the glow, and one over its radius in texels
in vec4 color;    // and the kind of falloff
in vec3 cone;     // its direction, and the cosine of half its width
in vec2 shift;    // from the glow to the surface's place in the atlas

flat out vec4 v_lamp;
flat out vec4 v_color;
flat out vec3 v_cone;
flat out vec2 v_shift;

void main() {
    int sectors = textureSize(rims, 0).x, quarter = sectors / 4;
    vec2 point = vec2(0.0);
    if (gl_VertexID > 0) {
        int sector = (gl_VertexID - 1) % sectors;
        float rise = float(sector % quarter) / float(quarter);
        vec2 way = normalize(vec2(1.0 - rise, rise));
        if (sector / quarter % 2 == 1) way = vec2(-way.y, way.x);
        if (sector / quarter >= 2) way = -way;
        point = way * texelFetch(rims, ivec2(sector, gl_InstanceID), 0).r;
    }
    gl_Position = clip_position(placing.xy + point * placing.zw, glow_size);
    v_lamp = lamp;
    v_color = color;
    v_cone = cone;
    v_shift = shift;
}
