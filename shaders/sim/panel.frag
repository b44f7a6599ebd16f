// The room's light is baked into its textures.
uniform sampler2D picture;
in vec2 place;
out vec4 pixel;

void main() {
    pixel = vec4(texture(picture, place, -0.5).rgb, sqrt(NEAR * gl_FragCoord.w));
}
