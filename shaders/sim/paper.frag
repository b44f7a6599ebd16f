uniform sampler2D picture;
uniform vec3 light, lamp, eye;
uniform float glare;
in vec2 place;
in vec3 point;
layout(location = 0, index = 0) out vec4 pixel;
layout(location = 0, index = 1) out vec4 coverage;  // smooths the edges, since the pixel's alpha is taken by depth

const int TAPS = 2 + FINE;
const float INK = 0.035, PAPER = 0.82, FINER = -log2(float(TAPS)) - 0.4;

void main() {
    // Several taps of a finer mip level: one tap would smear a slanted code far more than a lens does.
    vec2 across = dFdx(place) / float(TAPS), down = dFdy(place) / float(TAPS);
    vec3 white = vec3(0.0);
    for (int i = 0; i < TAPS * TAPS; i++) {
        vec2 tap = vec2(i % TAPS, i / TAPS) - 0.5 * float(TAPS - 1);
        white += texture(picture, place + tap.x * across + tap.y * down, FINER).rgb / float(TAPS * TAPS);
    }
    vec2 from_edge = min(place, 1.0 - place) / fwidth(place);
    coverage = vec4(vec3(clamp(min(from_edge.x, from_edge.y), 0.0, 1.0)), 1.0);
    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
    vec3 halfway = normalize(normalize(lamp - point) + normalize(eye - point));
    float shine = glare * pow(abs(dot(normal, halfway)), 40.0);
    pixel = vec4(sqrt((mix(vec3(INK), vec3(PAPER), white) + shine) * light / HEADROOM), sqrt(NEAR * gl_FragCoord.w));
}
