// Glyphs and rounded boxes, as render/quads.py lays them out. Each row comes six times.

uniform vec4 clip_from_pixel;  // scale and offset

in vec4 rect;
in vec4 texels;
in vec4 colour;
in vec2 shape;

out vec2 at;          // a glyph's place in the atlas, or pixels from a box's middle
flat out vec4 shade;
flat out vec4 form;   // a glyph's gain and bias, or a box's straight half sides and radius; then 1 for a box

const float ATLAS_SIDE = 2048.0;
const float SPREAD = 8.0;

void main() {
    vec2 corner = quad_corner(gl_VertexID);
    vec2 middle = 0.5 * (rect.xy + rect.zw), halves = 0.5 * (rect.zw - rect.xy);
    vec2 offset;
    if (shape.x < 0.0) {
        vec2 texel_halves = 0.5 * (texels.zw - texels.xy);
        float pixels_a_texel = halves.x / texel_halves.x;
        // Leave out the padding that this thickness does not reach.
        float unused = max(SPREAD - shape.y - 1.0 - 0.5 / pixels_a_texel, 0.0);
        vec2 texel = corner * (texel_halves - unused);
        offset = texel * pixels_a_texel;
        at = (0.5 * (texels.xy + texels.zw) + texel) / ATLAS_SIDE;
        float gain = max(2.0 * SPREAD * pixels_a_texel, 3.0);
        form = vec4(gain, 0.5 + gain * (shape.y / (2.0 * SPREAD) - 0.5), 0.0, 0.0);
    } else {
        float radius = min(shape.x, min(halves.x, halves.y));
        offset = corner * (halves + 0.5);
        at = offset;
        form = vec4(halves - radius, radius, 1.0);
    }
    shade = vec4(colour.rgb, 1.0) * colour.a;
    gl_Position = vec4((middle + offset) * clip_from_pixel.xy + clip_from_pixel.zw, 0.0, 1.0);
}
