/* The reference tracer's numbers: doubles, or with -DREFERENCE_FLOATS the floats of a benchmark. */
#ifndef TESTS_REFERENCE_REAL_H
#define TESTS_REFERENCE_REAL_H

#include <math.h>

/* REAL_SLACK bounds the rounding of a hit point, relative to the size of its coordinates. */
#ifdef REFERENCE_FLOATS
typedef float real;
#define REAL_MATH(name) name##f
#define REAL_SLACK 2e-5F
#else
typedef double real;
#define REAL_MATH(name) name
#define REAL_SLACK 1e-10
#endif

#define REAL_FAR ((real)1e30)

#define real_abs REAL_MATH(fabs)
#define real_cos REAL_MATH(cos)
#define real_exp REAL_MATH(exp)
#define real_floor REAL_MATH(floor)
#define real_pow REAL_MATH(pow)
#define real_root REAL_MATH(sqrt)
#define real_sin REAL_MATH(sin)

/* A point, a direction or a colour. */
typedef union triple {
    struct {
        real x, y, z;
    };
    real at[3];
} triple;

static inline triple xyz(real x, real y, real z) {
    return (triple){{x, y, z}};
}

static inline triple plus(triple a, triple b) {
    return xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline triple minus(triple a, triple b) {
    return xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline triple opposite(triple a) {
    return xyz(-a.x, -a.y, -a.z);
}

static inline triple scaled(triple a, real factor) {
    return xyz(a.x * factor, a.y * factor, a.z * factor);
}

static inline triple tinted(triple a, triple b) {
    return xyz(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline triple along(triple from, triple direction, real distance) {
    return plus(from, scaled(direction, distance));
}

static inline real dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline triple cross(triple a, triple b) {
    return xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline triple unit(triple a) {
    real square = dot(a, a);
    return square > 0 ? scaled(a, 1 / real_root(square)) : a;
}

static inline triple mirrored(triple a, triple normal) {
    return along(a, normal, -2 * dot(a, normal));
}

/* From coordinates along three axes to those that the axes are given in, and back. */
static inline triple out_of_axes(const triple axes[3], triple a) {
    return along(along(scaled(axes[0], a.x), axes[1], a.y), axes[2], a.z);
}

static inline triple into_axes(const triple axes[3], triple a) {
    return xyz(dot(axes[0], a), dot(axes[1], a), dot(axes[2], a));
}

/* Each corner's share in a point of the triangle's plane. They add up to 1. */
static inline triple corner_shares(triple a, triple b, triple c, triple point, triple normal) {
    a = minus(a, point);
    b = minus(b, point);
    c = minus(c, point);
    triple areas =
        xyz(dot(cross(b, c), normal), dot(cross(c, a), normal), dot(cross(a, b), normal));
    return scaled(areas, 1 / (areas.x + areas.y + areas.z));
}

static inline real least_of(triple a) {
    real least = a.x < a.y ? a.x : a.y;
    return least < a.z ? least : a.z;
}

#endif
