// A drawn picture on its way to a headset's screen, as render/optics.py lays it out.

uniform float flip;  // -1 for a display, whose first row is its bottom

in vec2 place;
in vec2 source;
in float margin;  // above 0 inside the lens's view

out vec3 at;

void main() {
    at = vec3(source, margin);
    gl_Position = vec4(place.x, place.y * flip, 0.0, 1.0);
}
