uniform mat4 clip_from_world;
in vec3 position;
in vec3 offset;  // from the patch's centre, along and across it; then its strength
in vec4 shape;   // half length, half width, corner radius, softness
out vec3 place;
flat out vec4 outline;

void main() {
    place = offset;
    outline = shape;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
