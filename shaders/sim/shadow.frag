// Multiplies what is already drawn, leaving the depth in the fourth channel alone.
in vec3 place;
flat in vec4 outline;
out vec4 pixel;

void main() {
    vec2 beyond = abs(place.xy) - outline.xy + outline.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - outline.z;
    pixel = vec4(vec3(1.0 - place.z * (1.0 - smoothstep(-outline.w, outline.w, outside))), 1.0);
}
