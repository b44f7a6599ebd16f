// Checked cloth has corners, which tempt a tracker to follow whoever wears it.
in vec3 shade, weave;
out vec4 pixel;

void main() {
    vec2 stripes = smoothstep(0.15, 0.35, abs(fract(weave.xy * 14.0) - 0.5));
    pixel = vec4(shade * (1.0 + 0.4 * weave.z * (stripes.x + stripes.y - 1.0)), sqrt(NEAR * gl_FragCoord.w));
}
