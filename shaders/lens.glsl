// Put before every vertex shader: the camera's lens, as in geometry/lens.py.
// The eye's frame has x right, y down and z forward.

// 0: focal lengths and centre, in clip units    1: k1 to k4
// 2: p1, p2, fisheye, radians a pixel           3: sine and cosine of the widest angle followed, centre shift
uniform vec4 lens[4];

const float NEAR = 0.005;

// Past the widest angle a lens polynomial folds back into the picture. There the lens carries on as a pinhole,
// so such vertices stay outside, and triangles that pass behind the eye are clipped like any others.
vec4 project(vec3 point) {
    float range = max(length(point), 1e-9);
    float off_axis = max(length(point.xy), 1e-9 * range);
    bool beyond = point.z < lens[3].y * range;
    vec2 ray = beyond ? lens[3].xy : vec2(off_axis, point.z) / range;
    vec2 p = point.xy / off_axis * (lens[2].z > 0.5 ? atan(ray.x, ray.y) : ray.x / ray.y);

    float r2 = dot(p, p);
    vec4 k = lens[1];
    vec2 bent = p * (1.0 + r2 * (k.x + r2 * (k.y + r2 * (k.z + r2 * k.w))))
        + 2.0 * p.x * p.y * lens[2].xy + lens[2].yx * (r2 + 2.0 * p * p);

    float w = point.z + lens[3].z * range;
    float spread = beyond ? (ray.y + lens[3].z) * off_axis / ray.x : w;
    return vec4(lens[0].xy * bent * spread + lens[0].zw * w, w - 2.0 * NEAR, w);
}

// The width of one pixel at a point's distance.
float pixel_at(vec3 point) {
    return length(point) * lens[2].w;
}

// Where a vertex lies on its quad, from -1 to 1, when quads are drawn as six vertices each.
vec2 quad_corner(int vertex) {
    int corner = vertex % 6;
    return vec2((0x16 >> corner) & 1, (0x34 >> corner) & 1) * 2.0 - 1.0;
}

// 1 near the eye, falling to 0 at a distance.
float nearness(vec3 point, float within) {
    return 1.0 - smoothstep(0.5 * within, within, length(point));
}
