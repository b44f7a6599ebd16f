// Letters, as render/quads.py lays them out. Each row comes six times.

uniform vec4 clip_from_pixel;  // scale and offset

in vec4 rect;
in vec4 texels;
in vec4 colour;
in float thickening;

out vec2 at;
flat out vec4 shade;
flat out vec2 ramp;  // gain and bias from the atlas's value to coverage

const float ATLAS_SIDE = 2048.0;
const float SPREAD = 8.0;

void main() {
    float pixels_a_texel = (rect.z - rect.x) / (texels.z - texels.x);
    // Leave out the padding that this thickness does not reach.
    float unused = max(SPREAD - thickening - 1.0 - 0.5 / pixels_a_texel, 0.0);
    vec2 offset = quad_corner(gl_VertexID) * (0.5 * (texels.zw - texels.xy) - unused);
    at = (0.5 * (texels.xy + texels.zw) + offset) / ATLAS_SIDE;
    float gain = max(2.0 * SPREAD * pixels_a_texel, 3.0);
    ramp = vec2(gain, 0.5 + gain * (thickening / (2.0 * SPREAD) - 0.5));
    shade = vec4(colour.rgb, 1.0) * colour.a;
    vec2 pixel = 0.5 * (rect.xy + rect.zw) + offset * pixels_a_texel;
    gl_Position = vec4(pixel * clip_from_pixel.xy + clip_from_pixel.zw, 0.0, 1.0);
}
