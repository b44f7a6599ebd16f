precision highp float;

uniform mediump sampler2D atlas;

in vec2 at;
flat in vec4 shade;
flat in vec2 ramp;
out vec4 pixel;

void main() {
    pixel = shade * clamp(texture(atlas, at).r * ramp.x + ramp.y, 0.0, 1.0);
}
