/* Takes a ray through bounding trees and instances. */
#include "tests/reference/world.h"

static bool meet_set(const struct world_set *set, const struct world_ray *ray, bool any,
                     struct world_hit *hit);

static bool meet_instance(const struct world_object *object, const struct world_ray *ray, bool any,
                          struct world_hit *hit) {
    const struct world_instance *instance = &object->instance;
    const struct world_ray inner_ray = world_ray_within(object, ray);
    const real scale = world_scale_along(instance, ray->direction);
    struct world_hit inner = {.distance = hit->distance / scale};
    if (!meet_set(instance->set, &inner_ray, any, &inner)) {
        return false;
    }
    if (inner.object && !any) {
        world_describe(&inner_ray, &inner);
    }
    *hit = inner;
    hit->distance *= scale;
    hit->outward = unit(out_of_axes(instance->rows, inner.outward));
    hit->smooth = unit(out_of_axes(instance->rows, inner.smooth));
    hit->material = inner.material ? inner.material : object->material;
    return true;
}

static bool meet_object(const struct world_object *object, const struct world_ray *ray, bool any,
                        struct world_hit *hit) {
    if (REFERENCE_EFFECTS && object->kind == WORLD_CSG) {
        return world_meet_csg(object->csg, ray, hit);
    }
    return object->kind == WORLD_INSTANCE ? meet_instance(object, ray, any, hit)
                                          : world_meet(object, ray, hit);
}

/* Comparisons pass over the NaN of a ray that runs in a face. */
static bool crosses(const struct world_box *box, triple origin, triple slowness, real reach) {
    real enter = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        real low = (box->min.at[axis] - origin.at[axis]) * slowness.at[axis];
        real high = (box->max.at[axis] - origin.at[axis]) * slowness.at[axis];
        real first = slowness.at[axis] < 0 ? high : low;
        real last = slowness.at[axis] < 0 ? low : high;
        enter = first > enter ? first : enter;
        reach = last < reach ? last : reach;
    }
    return enter <= reach;
}

static bool meet_tree(const struct world_node *node, const struct world_ray *ray, bool any,
                      struct world_hit *hit) {
    triple slowness = xyz(1 / ray->direction.x, 1 / ray->direction.y, 1 / ray->direction.z);
    bool met = false;
    for (const struct world_node *end = node + node->size; node < end && !(met && any);) {
        if (crosses(&node->bounds, ray->origin, slowness, hit->distance)) {
            met |= node->object && meet_object(node->object, ray, any, hit);
            node++;
        } else {
            node += node->size;
        }
    }
    return met;
}

/* With `any`, the first hit that is found will do. */
static bool meet_set(const struct world_set *set, const struct world_ray *ray, bool any,
                     struct world_hit *hit) {
    bool met = false;
    for (size_t i = 0; i < set->loose_count && !(met && any); i++) {
        met |= meet_object(&set->loose[i], ray, any, hit);
    }
    if (set->tree && !(met && any)) {
        met |= meet_tree(set->tree, ray, any, hit);
    }
    return met;
}

bool world_nearest(const struct world_set *set, const struct world_ray *ray,
                   struct world_hit *hit) {
    *hit = (struct world_hit){.distance = REAL_FAR};
    bool met = meet_set(set, ray, false, hit);
    if (hit->object) {
        world_describe(ray, hit);
    }
    return met;
}

bool world_blocks(const struct world_set *set, const struct world_ray *ray, real distance) {
    struct world_hit hit = {.distance = distance};
    return meet_set(set, ray, true, &hit);
}
