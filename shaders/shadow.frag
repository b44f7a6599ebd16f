precision highp float;

uniform float darkness;

in vec2 offset;
out vec4 pixel;

void main() {
    float depth = max(1.0 - dot(offset, offset), 0.0);
    pixel = vec4(0.02, 0.02, 0.05, 1.0) * darkness * depth * depth;
}
