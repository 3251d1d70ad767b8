// One instance is one shape of a draw list. render/compose/gl/shape_table.py says what each kind keeps in its columns.
uniform vec2 frame_size;

in vec4 head;
in vec4 first;
in vec4 second;
in vec4 third;

flat out int v_kind;
flat out vec3 v_color;
flat out vec4 v_first;
flat out vec4 v_second;
flat out vec4 v_third;
out vec3 v_texel_and_opacity;

const int PICTURE = 0, RECTANGLE = 1, SEGMENT = 2, DISC = 3, TRIANGLE = 4;

void main() {
    int kind = int(head.x), rgb = int(head.y);
    vec2 corner = strip_corner(), side = corner * 2.0 - 1.0, pixel;
    float opacity = head.z;
    if (kind == SEGMENT) {
        vec2 span = second.xy - first.xy, along = length(span) > 1e-4 ? normalize(span) : vec2(1.0, 0.0);
        float reach = max(first.z, second.z) + third.z + 1.0;
        pixel = mix(first.xy, second.xy, corner.x) + (along * side.x + vec2(-along.y, along.x) * side.y) * reach;
    } else if (kind == DISC) {
        pixel = first.xy + side * (first.z + 1.0);
    } else if (kind == TRIANGLE) {
        // The strip's last two vertices are the same, so its second triangle is empty.
        vec4 vertex = gl_VertexID == 0 ? first : gl_VertexID == 1 ? second : third;
        pixel = vertex.xy;
        opacity = vertex.w;
    } else {
        pixel = mix(first.xy, first.zw, corner);
    }
    gl_Position = clip_position(pixel, frame_size);
    v_kind = kind;
    v_color = vec3(rgb >> 16, rgb >> 8 & 255, rgb & 255) / 255.0;
    v_first = first;
    v_second = second;
    v_third = third;
    v_texel_and_opacity = vec3(mix(second.xy, second.zw, corner), opacity);
}
