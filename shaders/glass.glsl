// Lamps, pass 3. Finds the colour that panes give to what a texel sees of an emitter, as lamps/tints.py does.
// This follows casters/shape_spans.glsl.
uniform sampler2D panes;  // the table that gl/panes.py describes

flat in vec4 v_emitter;  // the emitter's centre in the accumulator, and one over its half axes, in texels
flat in int v_mask;

const int SECTORS = 64, ENTRY_LENGTH = 5, TABLE_WIDTH = 1024;
const float EDGES = 0.0, ELLIPSE = 1.0;

vec4 table(int index) {
    return texelFetch(panes, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

// Returns the sector of a direction, by its diamond angle (see lamps/horizon.py).
int sector_of(vec2 point) {
    float ratio = point.y / max(abs(point.x) + abs(point.y), 1e-20);
    return int((point.x >= 0.0 ? ratio + 4.0 : 2.0 - ratio) * float(SECTORS / 4)) % SECTORS;
}

// Returns the mean colour over the window of the mask's band, leaving out the middle span, which a solid hides.
vec3 tint(vec2 window, vec2 middle) {
    vec2 point = (gl_FragCoord.xy - v_emitter.xy) * v_emitter.zw;
    vec4 list = table(v_mask * SECTORS + sector_of(point));
    int first = int(list.x), end = int(list.y);
    vec4 sum = vec4(0.0);
    // Each turn takes one strip, which ends at the next end of a span. Most texels have only one.
    for (float at = window.x, until; at < window.y; at = until) {
        until = window.y;
        vec3 color = vec3(1.0);
        float last_met = -1.0;
        for (int i = first; i < end; i += ENTRY_LENGTH) {
            vec4 plane = table(i), ends = table(i + 1), more = table(i + 3), pane = table(i + 4);
            vec2 offsets = vec2(-1.0, 1.0);
            if (more.z == EDGES) offsets = edges_span(point, v_emitter.zw, plane, ends, table(i + 2), more.xy);
            if (more.z == ELLIPSE) offsets = ellipse_span(point, plane, ends);
            vec2 span = in_band(offsets, list.zw);
            if (span.y <= max(span.x, at)) continue;
            until = min(until, span.x > at ? span.x : span.y);
            // A pane's casters come together, and it multiplies a strip once for them all.
            if (span.x <= at && pane.a != last_met) {
                color *= pane.rgb;
                last_met = pane.a;
            }
        }
        sum += vec4(color, 1.0) * (until - at - max(min(middle.y, until) - max(middle.x, at), 0.0));
    }
    return sum.rgb / max(sum.a, 1e-20);
}
