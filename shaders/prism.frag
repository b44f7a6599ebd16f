precision highp float;

in vec2 cell;
in vec4 shade;
in float lined;
out vec4 pixel;

void main() {
    vec2 per_pixel = max(fwidth(cell), 1e-6);
    vec2 pixels_off = abs(fract(cell + 0.5) - 0.5) / per_pixel;
    // Lines fade as they crowd together, before they can shimmer.
    vec2 lines = clamp(1.6 - pixels_off, 0.0, 1.0) * clamp(1.2 - 6.0 * per_pixel, 0.0, 1.0);
    pixel = shade * mix(0.3, 0.14 + 0.76 * max(lines.x, lines.y), lined);
}
