/* Where a ray meets each kind of shape, and what the surface is like there. */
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

/* Each corner's share in a point of the triangle's plane. They add up to 1. */
static triple corner_shares(triple a, triple b, triple c, triple point, triple normal) {
    a = minus(a, point);
    b = minus(b, point);
    c = minus(c, point);
    triple areas =
        xyz(dot(cross(b, c), normal), dot(cross(c, a), normal), dot(cross(a, b), normal));
    return scaled(areas, 1 / (areas.x + areas.y + areas.z));
}

static real least_of(triple a) {
    real least = a.x < a.y ? a.x : a.y;
    return least < a.z ? least : a.z;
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

/* Interpolates within the triangle, of a fan from the first corner, that holds the point best. */
static triple smooth_normal(const struct world_flat *flat, triple point) {
    triple normal = flat->normal;
    real best = -REAL_FAR;
    for (size_t i = 1; i + 1 < flat->count; i++) {
        triple shares = corner_shares(flat->points[0], flat->points[i], flat->points[i + 1], point,
                                      flat->normal);
        if (least_of(shares) > best) {
            const triple corners[3] = {flat->normals[0], flat->normals[i], flat->normals[i + 1]};
            best = least_of(shares);
            normal = unit(out_of_axes(corners, shares));
        }
    }
    if (dot(normal, normal) == 0) {
        return flat->normal;
    }
    return dot(normal, flat->normal) < 0 ? opposite(normal) : normal;
}

static triple flat_pattern(const struct world_flat *flat, triple point) {
    const real cosine_of_25_degrees = (real)0.90630778703665;
    triple guide = real_abs(flat->normal.x) > cosine_of_25_degrees ? xyz(0, 1, 0) : xyz(1, 0, 0);
    triple u = unit(along(guide, flat->normal, -dot(guide, flat->normal)));
    triple v = cross(flat->normal, u);
    if ((real_abs(v.y) > (real)1e-6 ? v.y : v.z) < 0) {
        v = opposite(v);
    }
    triple offset = minus(point, flat->points[0]);
    return xyz(dot(offset, u), dot(offset, v), 0);
}

static triple box_normal(const struct world_box *box, triple point) {
    triple normal = xyz(0, 0, 0);
    real nearest = REAL_FAR;
    for (size_t face = 0; face < 6; face++) {
        size_t axis = face % 3;
        real gap = real_abs(point.at[axis] - (face < 3 ? box->min : box->max).at[axis]);
        if (gap < nearest) {
            nearest = gap;
            normal = xyz(0, 0, 0);
            normal.at[axis] = face < 3 ? -1 : 1;
        }
    }
    return normal;
}

static triple cone_normal(const struct world_cone *cone, triple offset) {
    triple radial = unit(along(offset, cone->axis, -dot(offset, cone->axis)));
    return unit(along(radial, cone->axis, -cone->slope));
}

void world_describe(const struct world_ray *ray, struct world_hit *hit) {
    const struct world_object *object = hit->object;
    triple point = along(world_origin_for(object, ray), ray->direction, hit->distance);
    triple origin = xyz(0, 0, 0);
    bool is_flat = object->kind == WORLD_PLANE || object->kind == WORLD_POLYGON;
    if (is_flat) {
        hit->outward = object->flat.normal;
    } else if (object->kind == WORLD_SPHERE) {
        origin = object->sphere.center;
        hit->outward = unit(minus(point, hit->center));
    } else if (object->kind == WORLD_CONE) {
        origin = object->cone.base;
        hit->outward = cone_normal(&object->cone, minus(point, origin));
    } else {
        origin = object->box.min;
        hit->outward = box_normal(&object->box, point);
    }
    hit->object = NULL;
    hit->material = object->material;
    hit->smooth =
        is_flat && object->flat.normals ? smooth_normal(&object->flat, point) : hit->outward;
    if (hit->material && hit->material->checker_size == 0) {
        return;
    }
    /* A face that lies between two layers of cubes shows those inside the body. */
    hit->pattern = is_flat && !object->flat.in_mesh
                       ? flat_pattern(&object->flat, point)
                       : along(minus(point, origin), hit->outward, -REAL_SLACK * hit->distance);
}
