precision highp float;

out vec4 pixel;

#ifdef TEXTURED
uniform sampler2D colour_texture;
uniform sampler2D emission_texture;
uniform float cutoff;

in vec2 at;
in vec4 diffuse;
in vec3 emitted;
in vec3 sheen;
in vec3 mixing;

void main() {
    vec4 surface = texture(colour_texture, at);
    vec3 shining = texture(emission_texture, at).rgb;
    float opacity = surface.a * diffuse.a;
    if (opacity < cutoff) discard;
    vec3 linear = diffuse.rgb * pow(surface.rgb, vec3(2.2)) + emitted * pow(shining, vec3(2.2)) + sheen;
    vec3 shown = pow(clamp(linear, 1e-6, 1.0), vec3(1.0 / 2.2));
    pixel = vec4(mix(shown, vec3(1.0), mixing.x), 1.0) * mixing.y * mix(1.0, opacity, mixing.z);
}
#else
in vec4 shade;

void main() {
    pixel = shade;
}
#endif
