// Particles without state: six vertices each, placed from their number and the burst's age alone.

uniform mat4 eye_from_mount;
uniform int style;
uniform int seed;
uniform float age;  // in lifetimes
uniform float repeats;
uniform vec3 origin;
uniform float radius;
uniform vec4 colour;

out vec2 offset;
out vec4 shade;
out vec3 look;  // the edge's hardness, how white-hot the middle is, and 1 for a square

const int SPARKS = 0, SMOKE = 1, RISE = 2, IMPLODE = 3, CONFETTI = 4;
const float TAU = 6.2831853;

vec4 dice(uint number) {
    uvec4 bits = (uvec4(0u, 1u, 2u, 3u) + 4u * number + uint(seed)) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15u)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13u)) * 0xC2B2AE35u;
    return vec4(bits >> 8u) / 16777216.0;
}

// A particle's place, in radii from the origin, a share t through its life.
vec3 path(vec4 luck, float t) {
    float turn = TAU * luck.x;
    vec2 outward = vec2(cos(turn), sin(turn));
    float height = mix(style == IMPLODE ? -0.3 : -0.15, 1.0, luck.y);
    vec3 thrown = vec3(outward * sqrt(1.0 - height * height), height) * (0.45 + 0.55 * luck.z);
    float slowed = 1.0 - (1.0 - t) * (1.0 - t) * (1.0 - t);
    if (style == SPARKS) return thrown * 1.1 * slowed - vec3(0.0, 0.0, 0.3 * t * t);
    if (style == SMOKE) return thrown * vec3(0.8, 0.8, 0.4) * slowed + vec3(0.0, 0.0, 0.6 * t * luck.z);
    if (style == CONFETTI) {
        vec2 flutter = 0.06 * t * vec2(sin(11.0 * t + 9.0 * turn), cos(9.0 * t + 7.0 * turn));
        return vec3(thrown.xy * slowed + flutter, (0.7 + luck.y) * slowed - 1.1 * t * t);
    }
    turn += (style == RISE ? 1.6 : 2.2 * t) * t;
    outward = vec2(cos(turn), sin(turn));
    if (style == RISE) return vec3(outward * (0.35 + 0.5 * luck.z) * (1.0 - 0.35 * t), t * (0.9 + 0.9 * luck.y));
    return vec3(outward * length(thrown.xy), thrown.z) * 1.25 * (1.0 - t * t);
}

vec3 in_eye(vec3 place) {
    return (eye_from_mount * vec4(origin + radius * place, 1.0)).xyz;
}

void main() {
    uint number = uint(gl_VertexID / 6);
    vec4 timing = dice(number + 0x100000u);
    float t;
    if (repeats > 0.5) {
        t = age - timing.x;
        number += uint(max(t, 0.0)) * 2048u;
        t = t < 0.0 ? t : fract(t);
    } else {
        float delay = timing.x * (style == RISE || style == IMPLODE ? 0.4 : 0.04);
        t = (age - delay) / ((1.0 - delay) * (0.65 + 0.35 * timing.y));
    }
    float alive = float(t >= 0.0 && t < 1.0);
    t = clamp(t, 0.0, 1.0);
    vec4 luck = dice(number);

    vec3 point = in_eye(path(luck, t));
    vec3 forward = normalize(point);
    vec3 streak = point - in_eye(path(luck, max(t - 0.06, 0.0)));
    streak -= forward * dot(streak, forward);
    vec3 along = normalize(streak + 1e-7 * vec3(forward.z, 0.0, -forward.x));
    vec3 across = cross(forward, along);

    vec3 rgb = colour.rgb;
    float opacity = smoothstep(0.0, 0.08, t) * (1.0 - smoothstep(0.65, 1.0, t));
    vec2 size = vec2(radius * (0.035 + 0.035 * luck.w) * (1.0 - 0.5 * t));
    look = vec3(2.2, 0.85, 0.0);
    if (style == SPARKS || style == IMPLODE) {
        size = size * 0.8 + vec2(0.8 * length(streak), 0.0);
    } else if (style == SMOKE) {
        size = vec2(radius * (0.12 + 0.1 * luck.w) * (0.6 + t));
        opacity *= 0.7 * (1.0 - t);
        rgb *= 0.8 + 0.2 * luck.y;
        look = vec3(1.0, 0.0, 0.0);
    } else if (style == CONFETTI) {
        float spin = TAU * (luck.w + t * (2.0 * luck.y - 1.0) * 2.0);
        float tumble = cos(TAU * (luck.z + 3.0 * t));
        along = along * cos(spin) + across * sin(spin);
        across = cross(forward, along);
        size = radius * vec2(0.05, 0.008 + 0.026 * abs(tumble));
        vec3 rainbow = clamp(0.6 + 0.7 * cos(TAU * (timing.z + vec3(0.0, 0.33, 0.67))), 0.0, 1.0);
        rgb = mix(rgb, rainbow, step(0.3, timing.w)) * (0.85 + 0.15 * tumble);
        look = vec3(3.0, 0.0, 1.0);
    }

    offset = quad_corner(gl_VertexID);
    size = max(size, 1.5 * pixel_at(point)) * alive;
    shade = vec4(rgb, 1.0) * colour.a * opacity;
    gl_Position = project(point + along * size.x * offset.x + across * size.y * offset.y);
}
