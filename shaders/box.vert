// Rounded boxes, as render/quads.py lays them out. Each row comes six times.

uniform vec4 clip_from_pixel;  // scale and offset

in vec4 rect;
in vec4 colour;
in float radius;

out vec2 offset;
flat out vec4 shade;
flat out vec3 form;  // half of each straight side, and the radius

void main() {
    vec2 halves = 0.5 * (rect.zw - rect.xy);
    float rounding = min(radius, min(halves.x, halves.y));
    offset = quad_corner(gl_VertexID) * (halves + 0.5);
    form = vec3(halves - rounding, rounding);
    shade = vec4(colour.rgb, 1.0) * colour.a;
    gl_Position = vec4((0.5 * (rect.xy + rect.zw) + offset) * clip_from_pixel.xy + clip_from_pixel.zw, 0.0, 1.0);
}
