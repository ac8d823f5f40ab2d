/* What the surface is like where a ray has met it. */
#include "tests/reference/world.h"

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
    /* A face that lies between two layers of cubes or pixels shows those inside the body. */
    const triple within = along(minus(point, origin), hit->outward, -REAL_SLACK * hit->distance);
    if (REFERENCE_EFFECTS) {
        *hit->place = is_flat && !object->flat.in_mesh
                          ? (struct world_place){minus(point, object->flat.points[0]),
                                                 object->flat.normal, false}
                          : (struct world_place){.offset = within,
                                                 .on_sphere = object->kind == WORLD_SPHERE &&
                                                              object->sphere.depth == 0};
    }
    if (hit->material && hit->material->checker_size == 0) {
        return;
    }
    hit->pattern = is_flat && !object->flat.in_mesh ? flat_pattern(&object->flat, point) : within;
}
