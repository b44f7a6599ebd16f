uniform mat4 clip_from_world;
uniform vec3 lamp, eye, ambient;
in vec3 position, normal, colour, cloth;
out vec3 shade, weave;

void main() {
    vec3 outward = normalize(normal), to_lamp = normalize(lamp - position);
    float lit = max(dot(outward, to_lamp) + 0.25, 0.0) / 1.25;
    float shine = pow(max(dot(outward, normalize(to_lamp + normalize(eye - position))), 0.0), 24.0);
    vec3 light = ambient * (0.85 + 0.35 * outward.z) + vec3(0.56, 0.53, 0.47) * lit;
    shade = sqrt((colour * colour * light + (cloth.z > 0.1 ? 0.0 : 0.05) * shine) / HEADROOM);
    weave = cloth;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
