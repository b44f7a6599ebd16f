// Lit at the vertices: on low-poly models it looks the same, and a software rasteriser does far less.

layout(std140) uniform Palette {
    mat3x4 model_from_part[256];  // each holds the three rows of a transform
};
uniform mat4 eye_from_model;
uniform vec3 up;     // the mount's z, in the eye's frame
uniform vec3 light;  // linear
uniform vec4 tint;
uniform float glow;
uniform float flash;
uniform float blended;
uniform float two_sided;

in vec3 position;
in vec3 normal;
in vec4 colour;
in vec4 emission;
in vec4 parts;

#ifdef SKINNED
in vec4 weights;
#endif

#ifdef TEXTURED
in vec2 uv;
out vec2 at;
out vec4 diffuse;
out vec3 emitted;
out vec3 sheen;
out vec3 mixing;  // flash, opacity, and whether the surface's own opacity counts
#else
out vec4 shade;
#endif

mat3x4 part() {
#ifdef SKINNED
    return model_from_part[int(parts.x)] * weights.x + model_from_part[int(parts.y)] * weights.y
        + model_from_part[int(parts.z)] * weights.z + model_from_part[int(parts.w)] * weights.w;
#else
    return model_from_part[int(parts.x)];
#endif
}

// The inverse transpose, up to a length, so that squashed parts keep true normals.
vec3 turned_normal(mat3x4 rows) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    vec3 turned = normal * mat3(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));
    turned /= max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
    return normalize(mat3(eye_from_model) * (turned + 1e-6));
}

void main() {
    mat3x4 rows = part();
    vec3 point = (eye_from_model * vec4(vec4(position, 1.0) * rows, 1.0)).xyz;
    gl_Position = project(point);

    vec3 to_eye = -normalize(point);
    vec3 n = turned_normal(rows);
    n = two_sided > 0.5 && dot(n, to_eye) < 0.0 ? -n : n;

    // A warm key from above the viewer's left shoulder, a cool sky, and a rim from behind on the right.
    vec3 to_key = normalize(up + vec3(-0.7, -0.1, -0.6));
    float key = clamp(dot(n, to_key) * 0.9 + 0.1, 0.0, 1.0);
    vec3 ambient = mix(vec3(0.17, 0.15, 0.15), vec3(0.31, 0.34, 0.41), dot(n, up) * 0.5 + 0.5);
    float grazing = 1.0 - clamp(dot(n, to_eye), 0.0, 1.0);
    float rim = grazing * grazing * grazing * clamp(0.45 + 0.6 * n.x + 0.4 * dot(n, up), 0.0, 1.0);
    float glint = pow(max(dot(n, normalize(to_key + to_eye)), 1e-3), 24.0);

    float unlit = clamp(max(glow, emission.a), 0.0, 1.0);
    vec3 lit = mix(light * (ambient + vec3(0.86, 0.80, 0.70) * key + 0.5 * rim), vec3(0.88 + 0.24 * key), unlit);
    vec3 dye = pow(max(tint.rgb, 1e-6), vec3(2.2));
    vec3 reflected = colour.rgb * dye * lit;
    vec3 highlight = light * (0.16 * rim + 0.05 * glint) * (1.0 - unlit);

#ifdef TEXTURED
    at = uv;
    diffuse = vec4(reflected, colour.a);
    emitted = emission.rgb * dye;
    sheen = highlight;
    mixing = vec3(flash, tint.a, blended);
#else
    vec3 shown = pow(clamp(reflected + emission.rgb * dye + highlight, 1e-6, 1.0), vec3(1.0 / 2.2));
    shade = vec4(mix(shown, vec3(1.0), flash), 1.0) * tint.a * mix(1.0, colour.a, blended);
#endif
}
