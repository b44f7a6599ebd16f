// A band round the picture's edge, as a strip of 66 vertices. The clear middle is never touched.

uniform vec4 colour;

out float depth;
flat out vec4 shade;

void main() {
    float angle = float(gl_VertexID / 2 % 32) * 0.19634954;
    vec2 direction = vec2(cos(angle), sin(angle));
    vec2 edge = direction / max(abs(direction.x), abs(direction.y));
    bool outer = gl_VertexID % 2 == 1;
    depth = outer ? 0.6 + 0.28 * length(edge) : 0.0;
    shade = vec4(colour.rgb, 1.0) * colour.a;
    gl_Position = vec4(outer ? edge : 0.7 * mix(direction, edge, 0.35), 0.0, 1.0);
}
