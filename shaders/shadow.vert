// A disc on the mount's floor, as a fan of 18 vertices.

uniform mat4 eye_from_shadow;

out vec2 offset;

void main() {
    float angle = float(gl_VertexID % 16) * 0.39269908;
    offset = gl_VertexID == 0 ? vec2(0.0) : vec2(cos(angle), sin(angle));
    // Drawn a little nearer the eye, so that it shows on a model that lies flat on the floor.
    gl_Position = project(0.99 * (eye_from_shadow * vec4(offset, 0.0, 1.0)).xyz);
}
