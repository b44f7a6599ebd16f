precision highp float;

in vec2 offset;
flat in vec4 shade;
flat in vec3 form;
out vec4 pixel;

void main() {
    pixel = shade * clamp(0.5 + form.z - length(max(abs(offset) - form.xy, 0.0)), 0.0, 1.0);
}
