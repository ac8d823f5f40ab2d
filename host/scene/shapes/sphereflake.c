/* Eric Haines's Sphereflake: a sphere with nine children of a third its size, and so on. */
#include "host/scene/shapes/shape.h"

static void read_sphereflake(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_SPHEREFLAKE);
    shape->sphereflake.root = as_sphere(call);
    shape->sphereflake.depth = whole_or(field(call, "depth"), 0, MODEL_MAX_FLAKE_DEPTH, 4);
}

static void bound_sphereflake(const struct item *item, struct hull *hull) {
    const struct sphere *root = &item->shape->sphereflake.root;
    hull_add(hull, root->center, 2 * root->radius);
}

static vec3 sphereflake_origin(const struct shape *shape) {
    return shape->sphereflake.root.center;
}

static double count_spheres(const struct shape *shape) {
    return (pow(9, shape->sphereflake.depth + 1) - 1) / 8;
}

/* How far a sphere with so many generations below it spreads, in the distance to its children. No
 * child lies within 34 degrees of its parent's axis, so no grandchild is further off than 1.292. */
static double reach_of(unsigned generations) {
    const unsigned pairs = generations / 2;
    const double last = generations % 2 ? 1.25 : 0.75;
    return 1.292 * (1 - pow(9, -(double)pairs)) * 9 / 8 + last * pow(9, -(double)pairs);
}

static void pack_sphereflake(struct site *site, const struct item *item,
                             const struct transform *space) {
    struct packer *packer = site->packer;
    const struct sphereflake *flake = &item->shape->sphereflake;
    double radius = flake->root.radius * space->scale;
    if (!large_enough(site, item, radius / pow(3, flake->depth))) {
        return;
    }
    rq_sphereflake record = {record_head(site, item, space, RQ_KIND_SPHEREFLAKE, RQ_SPHEREFLAKES),
                             to_ball(place(space, flake->root.center), 2 * radius), flake->depth};
    record.record.flags = hollow_flag(site, item, &record.bound);
    bytes_add(site->records, &record, sizeof record);
    for (unsigned i = 0; i <= flake->depth; i++) {
        double reach = reach_of(flake->depth - i);
        rq_generation generation = {to_whole(radius), to_whole(0x1p40 / (radius * 4 / 3)),
                                    (int16_t)ceil(reach * reach * 0x1p13), 0};
        if (i < flake->depth) {
            double child_reach = reach_of(flake->depth - i - 1) / 3;
            generation.one_less_square = (int16_t)floor((1 - child_reach * child_reach) * 0x1p13);
        }
        bytes_add(site->records, &generation, sizeof generation);
        radius /= 3;
    }
    capacity_reserve(&packer->needs, RQ_POOL_FLAKE_DEPTH, flake->depth);
}

static double root_winding(const struct item *item, vec3 point) {
    return sphere_holds(&item->shape->sphereflake.root, point);
}

const struct word sphereflake_words[] = {
    {"sphereflake", "center: vector, radius: number, depth?: integer, " SHAPE_FIELDS,
     read_sphereflake},
    {0},
};

const struct shape_type sphereflake_type = {
    SHAPE_ESSENTIALS(bound_sphereflake, sphereflake_origin, pack_sphereflake),
    .primitives = count_spheres,
    .axis_aligned = true,
    .cheap = true,
    .winding = root_winding,
};
