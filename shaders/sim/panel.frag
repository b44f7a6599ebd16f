// The room's light is baked into its textures.
uniform sampler2D picture;
in vec2 place;
out vec4 pixel;

void main() {
#if FINE
    vec3 colour = texture(picture, place, -0.5).rgb;
#else
    vec3 colour = texture(picture, place).rgb;  // a bias slows a software rasteriser
#endif
    pixel = vec4(colour, sqrt(NEAR * gl_FragCoord.w));
}
