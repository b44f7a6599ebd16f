precision highp float;

in vec2 across;
in vec4 shade;
out vec4 pixel;

void main() {
    pixel = shade * clamp(across.y - abs(across.x), 0.0, 1.0);
}
