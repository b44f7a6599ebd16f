precision highp float;

in float depth;
flat in vec4 shade;
out vec4 pixel;

void main() {
    pixel = shade * depth * depth;
}
