precision highp float;

uniform sampler2D atlas;

in vec2 at;
flat in vec4 shade;
flat in vec4 form;
out vec4 pixel;

void main() {
    float glyph = texture(atlas, at).r * form.x + form.y;
    float box = 0.5 + form.z - length(max(abs(at) - form.xy, 0.0));
    pixel = shade * clamp(form.w > 0.5 ? box : glyph, 0.0, 1.0);
}
