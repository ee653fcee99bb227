// Evaluates a polynomial at each point.
// The bindings and offsets are odd on purpose: the host spells out none of them.
#version 460

layout(local_size_x = 8, local_size_x_id = 3) in;
layout(constant_id = 7) const uint TERMS = 2;

layout(set = 0, binding = 2) uniform Curve {
    vec3 padding;
    int bias;
    int coefficients[TERMS];
} curve;

struct Point {
    vec2 padding;
    int x;
};

layout(set = 2, binding = 4) readonly buffer Points {
    uint count;
    Point items[];
} points;

layout(set = 2, binding = 1) writeonly buffer Results {
    int values[];
} results;

layout(push_constant) uniform Pass {
    layout(offset = 20) int scale;
} pass;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= points.count)
        return;
    int sum = 0;
    for (uint term = 0; term < TERMS; term++)
        sum = sum * points.items[i].x + curve.coefficients[term];
    results.values[i] = sum * pass.scale + curve.bias;
}
