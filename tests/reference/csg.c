/* Follows a ray from one crossing of an operand's surface to the next, until that changes whether
 * it is in the solid. Unlike the core, it needs no operand to be convex. */
#include "tests/reference/csg.h"

#include "host/scene/model/transform.h"

struct crossing {
    bool inside; /* before it */
    struct world_hit hit;
};

static bool combine(const struct world_csg *solid, const struct crossing *operands) {
    size_t others = 0;
    for (size_t i = 1; i < solid->count; i++) {
        others += operands[i].inside;
    }
    if (solid->operation == CSG_UNION) {
        return operands[0].inside || others > 0;
    }
    return operands[0].inside &&
           others == (solid->operation == CSG_DIFFERENCE ? 0 : solid->count - 1);
}

/* Whether a ray ends up inside, as it can only with half-spaces. */
static bool ends_inside(const struct world_set *set, const struct world_ray *ray) {
    const struct world_object *object = set->loose_count == 1 ? set->loose : NULL;
    if (object && object->kind == WORLD_PLANE) {
        real climb = dot(ray->direction, object->flat.normal);
        return climb != 0
                   ? climb < 0
                   : dot(minus(ray->origin, object->flat.points[0]), object->flat.normal) < 0;
    }
    if (object && object->kind == WORLD_INSTANCE) {
        const struct world_ray inner = world_ray_within(object, ray);
        return ends_inside(object->instance.set, &inner);
    }
    if (object && object->kind == WORLD_CSG) {
        struct crossing operands[WORLD_MAX_OPERANDS] = {0};
        for (size_t i = 0; i < object->csg->count; i++) {
            operands[i].inside = ends_inside(object->csg->operands[i], ray);
        }
        return combine(object->csg, operands);
    }
    return false;
}

static struct crossing next_crossing(const struct world_set *operand, const struct world_ray *ray) {
    struct crossing next;
    next.inside = world_nearest(operand, ray, &next.hit) ? dot(ray->direction, next.hit.outward) > 0
                                                         : ends_inside(operand, ray);
    return next;
}

static void put_on(const struct world_coat *coat, const struct world_ray *ray,
                   struct world_hit *hit) {
    /* A hair within, as on other shapes. */
    triple point = along(along(ray->origin, ray->direction, hit->distance), hit->outward,
                         -REAL_SLACK * hit->distance);
    vec3 offset =
        vec_subtract(place_back(&coat->frame, vec(point.x, point.y, point.z)), coat->origin);
    hit->material = coat->material;
    hit->pattern = xyz((real)offset.x, (real)offset.y, (real)offset.z);
    if (REFERENCE_EFFECTS) {
        *hit->place = (struct world_place){.offset = hit->pattern, .on_sphere = coat->is_sphere};
    }
}

static struct world_hit face_of(const struct world_csg *solid, size_t operand,
                                const struct world_ray *ray, struct world_hit hit) {
    if (operand > 0 && solid->operation == CSG_DIFFERENCE) {
        hit.outward = opposite(hit.outward);
        hit.smooth = opposite(hit.smooth);
    }
    if (!hit.material) {
        put_on(operand > 0 && solid->cut.material ? &solid->cut : &solid->own, ray, &hit);
    }
    return hit;
}

bool world_meet_csg(const struct world_csg *solid, const struct world_ray *ray,
                    struct world_hit *hit) {
    struct crossing operands[WORLD_MAX_OPERANDS] = {0};
    for (size_t i = 0; i < solid->count; i++) {
        operands[i] = next_crossing(solid->operands[i], ray);
    }
    const bool began_inside = combine(solid, operands);
    for (struct world_ray rest = *ray;;) {
        real nearest = REAL_FAR;
        for (size_t i = 0; i < solid->count; i++) {
            nearest = REAL_MATH(fmin)(nearest, operands[i].hit.distance);
        }
        if (nearest >= REAL_FAR || nearest >= hit->distance) {
            return false;
        }
        /* Flush faces are crossed together, so that no film is left between them. */
        rest.near = nearest + REAL_SLACK * (nearest + real_root(dot(ray->origin, ray->origin)));
        bool inside = began_inside;
        struct world_hit face = {0};
        for (size_t i = 0; i < solid->count; i++) {
            if (operands[i].hit.distance <= rest.near) {
                const struct world_hit crossed = operands[i].hit;
                operands[i] = next_crossing(solid->operands[i], &rest);
                if (combine(solid, operands) != inside) {
                    inside = !inside;
                    face = face_of(solid, i, ray, crossed);
                }
            }
        }
        if (inside != began_inside) {
            *hit = face;
            return true;
        }
    }
}
