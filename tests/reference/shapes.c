/* Where a ray meets each kind of shape. */
#include "tests/reference/world.h"

static bool accept(const struct world_ray *ray, real distance, struct world_hit *hit) {
    if (distance > ray->near && distance < hit->distance) {
        hit->distance = distance;
        return true;
    }
    return false;
}

/* The ray is inside a sphere from `*middle - *half` to `*middle + *half`. */
static bool find_chord(const struct world_ray *ray, triple center, real radius, real *middle,
                       real *half) {
    triple to_center = minus(center, ray->origin);
    *middle = dot(to_center, ray->direction);
    triple aside = along(to_center, ray->direction, -*middle);
    real square = radius * radius - dot(aside, aside);
    *half = square > 0 ? real_root(square) : 0;
    return square > 0;
}

static bool meet_sphere(const struct world_ray *ray, triple center, real radius,
                        struct world_hit *hit) {
    real middle, half;
    if (find_chord(ray, center, radius, &middle, &half) &&
        (accept(ray, middle - half, hit) || accept(ray, middle + half, hit))) {
        hit->center = center;
        return true;
    }
    return false;
}

/* The world's axes, turned the shortest way until +Z points along `pole`. */
static void flake_axes(triple pole, triple axes[3]) {
    if (real_abs(pole.z) >= (real)0.9999) {
        real sign = pole.z > 0 ? 1 : -1;
        axes[0] = xyz(sign, 0, 0);
        axes[1] = xyz(0, 1, 0);
        axes[2] = xyz(0, 0, sign);
        return;
    }
    real k = 1 / (1 + pole.z);
    axes[0] = xyz(1 - k * pole.x * pole.x, -k * pole.x * pole.y, -pole.x);
    axes[1] = xyz(axes[0].y, 1 - k * pole.y * pole.y, -pole.y);
    axes[2] = pole;
}

#define COS_15 ((real)0.96592582628906829)
#define SIN_15 ((real)0.25881904510252076)
#define COS_45 ((real)0.70710678118654752)
#define LEVEL ((real)0.57735026918962576) /* the cosine of the upper three's elevation */
#define RISE ((real)0.81649658092772603)

static const triple flake_children[9] = {
    {{COS_15, SIN_15, 0}},
    {{SIN_15, COS_15, 0}},
    {{-COS_45, COS_45, 0}},
    {{-COS_15, -SIN_15, 0}},
    {{-SIN_15, -COS_15, 0}},
    {{COS_45, -COS_45, 0}},
    {{LEVEL * COS_45, LEVEL *COS_45, RISE}},
    {{-LEVEL * COS_15, LEVEL *SIN_15, RISE}},
    {{LEVEL * SIN_15, -LEVEL *COS_15, RISE}},
};

/* A sphere and all its descendants lie within twice its radius. */
static bool meet_flake(const struct world_ray *ray, struct world_sphere sphere, triple pole,
                       struct world_hit *hit) {
    if (sphere.depth == 0) {
        return meet_sphere(ray, sphere.center, sphere.radius, hit);
    }
    real middle, half;
    if (!find_chord(ray, sphere.center, 2 * sphere.radius, &middle, &half) || middle + half < 0 ||
        middle - half > hit->distance) {
        return false;
    }
    bool met = meet_sphere(ray, sphere.center, sphere.radius, hit);
    triple axes[3];
    flake_axes(pole, axes);
    struct world_sphere child = {.radius = sphere.radius / 3, .depth = sphere.depth - 1};
    for (size_t i = 0; i < 9; i++) {
        triple direction = out_of_axes(axes, flake_children[i]);
        child.center = along(sphere.center, direction, sphere.radius + child.radius);
        met |= meet_flake(ray, child, direction, hit);
    }
    return met;
}

/* Triangles overlap by a hair, so that no ray slips between two. Others count edge crossings. */
static bool polygon_holds(const struct world_flat *flat, triple point) {
    const triple *points = flat->points;
    if (flat->count == 3) {
        return least_of(corner_shares(points[0], points[1], points[2], point, flat->normal)) >=
               -REAL_SLACK;
    }
    triple size = xyz(real_abs(flat->normal.x), real_abs(flat->normal.y), real_abs(flat->normal.z));
    size_t u = size.x >= size.y && size.x >= size.z ? 1 : 0;
    size_t v = u == 1 || size.y >= size.z ? 2 : 1;
    bool inside = false;
    for (size_t i = 0, before = flat->count - 1; i < flat->count; before = i++) {
        const real *a = points[before].at;
        const real *b = points[i].at;
        if ((a[v] > point.at[v]) != (b[v] > point.at[v])) {
            inside ^= point.at[u] < a[u] + (point.at[v] - a[v]) * (b[u] - a[u]) / (b[v] - a[v]);
        }
    }
    return inside;
}

static bool meet_flat(const struct world_ray *ray, const struct world_flat *flat,
                      struct world_hit *hit) {
    real approach = dot(ray->direction, flat->normal);
    if (approach == 0) {
        return false;
    }
    real distance = dot(minus(flat->points[0], ray->origin), flat->normal) / approach;
    return distance > ray->near && distance < hit->distance &&
           (flat->count == 1 ||
            polygon_holds(flat, along(ray->origin, ray->direction, distance))) &&
           accept(ray, distance, hit);
}

static bool meet_cone(const struct world_ray *ray, const struct world_cone *cone,
                      struct world_hit *hit) {
    /* Measured from the ray's point nearest the base, the quadratic's terms stay small. */
    real lead = dot(minus(cone->base, ray->origin), ray->direction);
    triple start = minus(along(ray->origin, ray->direction, lead), cone->base);
    real height = dot(start, cone->axis);
    real climb = dot(ray->direction, cone->axis);
    triple offset = along(start, cone->axis, -height);
    triple drift = along(ray->direction, cone->axis, -climb);
    real radius = cone->radius + cone->slope * height;
    real growth = cone->slope * climb;

    real a = dot(drift, drift) - growth * growth;
    real half_b = dot(offset, drift) - radius * growth;
    real c = dot(offset, offset) - radius * radius;
    real discriminant = half_b * half_b - a * c;
    if (discriminant <= 0) {
        return false;
    }
    real q = -half_b - (half_b < 0 ? -real_root(discriminant) : real_root(discriminant));
    const real roots[2] = {a == 0 ? REAL_FAR : q / a, c / q};
    bool met = false;
    for (size_t i = 0; i < 2; i++) {
        real reached = height + climb * roots[i];
        met |= reached >= 0 && reached <= cone->height && accept(ray, lead + roots[i], hit);
    }
    return met;
}

static bool meet_box(const struct world_ray *ray, const struct world_box *box,
                     struct world_hit *hit) {
    real enter = -REAL_FAR;
    real leave = REAL_FAR;
    for (size_t axis = 0; axis < 3; axis++) {
        real low = box->min.at[axis] - ray->origin.at[axis];
        real high = box->max.at[axis] - ray->origin.at[axis];
        real pace = ray->direction.at[axis];
        if (pace != 0) {
            real first = (pace > 0 ? low : high) / pace;
            real last = (pace > 0 ? high : low) / pace;
            enter = first > enter ? first : enter;
            leave = last < leave ? last : leave;
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enter <= leave && (accept(ray, enter, hit) || accept(ray, leave, hit));
}

bool world_meet(const struct world_object *object, const struct world_ray *ray,
                struct world_hit *hit) {
    struct world_ray shifted = *ray;
    bool met = false;
    switch (object->kind) {
    case WORLD_SPHERE:
        shifted.origin = world_origin_for(object, ray);
        met = meet_flake(&shifted, object->sphere, xyz(0, 0, 1), hit);
        break;
    case WORLD_CONE:
        met = meet_cone(ray, &object->cone, hit);
        break;
    case WORLD_BOX:
        met = meet_box(ray, &object->box, hit);
        break;
    default:
        met = meet_flat(ray, &object->flat, hit);
    }
    if (met) {
        hit->object = object;
    }
    return met;
}
