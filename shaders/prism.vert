uniform mat4 eye_from_mount;
uniform float within;
uniform vec4 colour;
uniform float grid;
uniform float recede;  // a share of its distance, so that what lies on an occluder is not hidden by it

in vec3 position;
in vec2 place;  // metres round the outline, and above the bottom

out vec2 cell;
out vec4 shade;
out float lined;

const float CELL = 0.25;

void main() {
    vec3 point = (eye_from_mount * vec4(position, 1.0)).xyz;
    gl_Position = project(point * (1.0 + recede));
    cell = place / CELL;
    shade = vec4(colour.rgb, 1.0) * colour.a * nearness(point, within);
    lined = grid;
}
