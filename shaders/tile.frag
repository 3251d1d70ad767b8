// Stores a tile of the light map: the ambient light plus one source, which is the accumulator or the STATIC layer.
uniform sampler2D source;
uniform vec3 ambient;

flat in vec2 v_shift;

out vec4 light;

void main() {
    light = vec4(ambient + texelFetch(source, ivec2(gl_FragCoord.xy + v_shift), 0).rgb, 1.0);
}
