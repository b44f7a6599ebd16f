precision highp float;

uniform sampler2D picture;

in vec3 at;
out vec4 pixel;

void main() {
    vec2 inside = min(at.xy, 1.0 - at.xy);
    float shown = clamp(min(400.0 * min(inside.x, inside.y), 60.0 * at.z), 0.0, 1.0);
    pixel = vec4(texture(picture, at.xy).rgb * shown, 1.0);
}
