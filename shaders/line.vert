// A triangle strip in which each place comes twice, once for each edge.

uniform mat4 eye_from_mount;
uniform float width;
uniform float within;
uniform vec4 colour;

in vec3 position;
in vec3 direction;

out vec2 across;  // pixels from the middle, and to the edge
out vec4 shade;

void main() {
    vec3 point = (eye_from_mount * vec4(position, 1.0)).xyz;
    vec3 sideways = normalize(cross(mat3(eye_from_mount) * direction, point) + 1e-9);
    float pixel = max(pixel_at(point), 1e-9);
    float reach = max(0.5 * width / pixel, 0.8) + 0.5;
    across = vec2(gl_VertexID % 2 == 0 ? -reach : reach, reach);
    shade = vec4(colour.rgb, 1.0) * colour.a * nearness(point, within);
    // Drawn a little nearer the eye, so that it shows on the surface that it lies on.
    gl_Position = project(0.99 * (point + sideways * across.x * pixel));
}
