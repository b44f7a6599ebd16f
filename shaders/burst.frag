precision highp float;

in vec2 offset;
in vec4 shade;
in vec3 look;
out vec4 pixel;

void main() {
    vec2 squared = offset * offset;
    float depth = max(1.0 - mix(squared.x + squared.y, max(squared.x, squared.y), look.z), 0.0);
    float core = depth * depth;
    vec3 rgb = mix(shade.rgb, vec3(shade.a), look.y * core * core * core);
    pixel = vec4(rgb, shade.a) * min(look.x * mix(core, depth, look.z), 1.0);
}
