/* Vectors in double precision, for points, directions and colours alike. */
#ifndef HOST_SCENE_MODEL_VECTOR_H
#define HOST_SCENE_MODEL_VECTOR_H

#include <math.h>

typedef union vec3 {
    struct {
        double x, y, z;
    };
    double at[3];
} vec3;

static inline vec3 vec(double x, double y, double z) {
    return (vec3){{x, y, z}};
}

static inline vec3 vec_add(vec3 a, vec3 b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec3 vec_subtract(vec3 a, vec3 b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec3 vec_scale(vec3 a, double factor) {
    return vec(a.x * factor, a.y * factor, a.z * factor);
}

static inline vec3 vec_multiply(vec3 a, vec3 b) {
    return vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline vec3 vec_advance(vec3 from, vec3 direction, double distance) {
    return vec_add(from, vec_scale(direction, distance));
}

static inline double vec_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec_cross(vec3 a, vec3 b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_length(vec3 a) {
    return sqrt(vec_dot(a, a));
}

/* The zero vector stays as it is. */
static inline vec3 vec_unit(vec3 a) {
    double length = vec_length(a);
    return length > 0 ? vec(a.x / length, a.y / length, a.z / length) : a;
}

/* A unit vector across a unit axis, at an angle in radians. About +Z, that counts from +X. */
static inline vec3 vec_around(vec3 axis, double angle) {
    vec3 guide = fabs(axis.x) < 0.9 ? vec(1, 0, 0) : vec(0, 1, 0);
    vec3 first = vec_unit(vec_advance(guide, axis, -vec_dot(guide, axis)));
    return vec_advance(vec_scale(first, cos(angle)), vec_cross(axis, first), sin(angle));
}

static inline vec3 vec_min(vec3 a, vec3 b) {
    return vec(a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z);
}

static inline vec3 vec_max(vec3 a, vec3 b) {
    return vec(a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z);
}

static inline vec3 vec_power(vec3 a, double exponent) {
    return vec(pow(a.x, exponent), pow(a.y, exponent), pow(a.z, exponent));
}

static inline double vec_least(vec3 a) {
    return fmin(a.x, fmin(a.y, a.z));
}

/* In size, whatever its sign. */
static inline double vec_largest(vec3 a) {
    return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z)));
}

#endif
