/* Constructive solid geometry (CSG): unions, intersections and differences of closed parts. */
#include <stdlib.h>

#include "host/scene/model/profile.h"
#include "host/scene/shapes/csg/faces.h"
#include "host/scene/shapes/shape.h"
#include "host/scene/shapes/table.h"

#define PART_KINDS "spheres, boxes, cylinders, cones, tori, closed lathes, planes and other solids"

/* Refuses a shape that cannot be a part. `seen` counts the parts so far. */
static void check_part(struct value value, const struct shape *shape, size_t *seen) {
    struct csg solid;
    if (vec_largest(shape->motion) > 0) {
        refuse(value, "has a `motion`; move the whole solid with an `instance` instead");
    }
    if (shape->kind == SHAPE_INSTANCE) {
        check_part(value, shape->instance.shape, seen);
    } else if (shape->kind == SHAPE_GROUP &&
               (shape->group.copy_count || shape->group.leaves.count ||
                !shape->group.shapes.count)) {
        refuse(value, "holds a group that has `copies`, `leaves` or no shapes; in a solid, a group "
                      "is a plain list of " PART_KINDS);
    } else if (as_csg(shape, &solid)) {
        for (size_t i = 0; i < solid.shapes.count; i++) {
            check_part(value, solid.shapes.items[i], seen);
        }
    } else if (shape->kind == SHAPE_LATHE && !shape->lathe.closed) {
        refuse(value, "holds a lathe that is open, and so has no inside; end its profile where it "
                      "starts, or put both ends on the axis");
    } else if (!is_round(shape) && shape->kind != SHAPE_BOX && shape->kind != SHAPE_PLANE) {
        refuse(value, "holds a shape that has no inside, so it cannot be in a solid; those "
                      "are made of " PART_KINDS ". A `group` joins any shapes");
    } else if (++*seen > MODEL_MAX_CSG_PARTS) {
        refuse(value, "makes more than %d parts in one solid; build several and `group` them",
               MODEL_MAX_CSG_PARTS);
    }
}

static void read_csg(struct value call, enum csg_operation operation) {
    struct shape *shape = word_shape(call, SHAPE_CSG);
    struct csg *solid = &shape->csg;
    struct value shapes = field(call, "shapes");
    if (list_length(shapes, 0, READ_MAX_SHAPES, "shapes") == 0) {
        refuse(shapes, "is empty; a solid needs at least one shape");
    }
    solid->operation = operation;
    solid->shapes = as_parts(shapes, shape, 1);
    for (size_t i = 0; i < solid->shapes.count; i++) {
        check_part(item(shapes, i), solid->shapes.items[i], &solid->part_count);
    }

    struct csg_part *parts = word_allocate(call, solid->part_count, sizeof *parts);
    list_parts(shape, parts);
    solid->parts = parts;
    solid->extent = csg_extent(shape);
}

static void read_union(struct value call) {
    read_csg(call, CSG_UNION);
}

static void read_intersection(struct value call) {
    read_csg(call, CSG_INTERSECTION);
}

static void read_difference(struct value call) {
    read_csg(call, CSG_DIFFERENCE);
}

static size_t count_pieces(struct packer *packer, const struct shape *shape) {
    double radius = shape->csg.extent.radius;
    if (isinf(radius)) {
        reject(packer, shape->line,
               "this solid is endless, since a plane in it is all that lies behind its normal; "
               "take its `intersection` with a box");
    } else if (radius == 0) {
        remark(packer, shape->line, "this solid is empty, since its parts do not overlap");
    }
    return radius > 0 && isfinite(radius);
}

static void bound_csg(const struct item *item, struct hull *hull) {
    hull_add(hull, item->shape->csg.extent.center, item->shape->csg.extent.reach);
}

static vec3 csg_origin(const struct shape *shape) {
    const struct placed *first = &shape->csg.parts->own;
    return place(&first->transform, shape_types[first->shape->kind]->origin(first->shape));
}

static double brightest_coat(const struct shape *shape) {
    double brightest = 0;
    for (size_t i = 0; i < shape->csg.part_count; i++) {
        const struct shape *coat = shape->csg.parts[i].coat.shape;
        brightest = fmax(brightest, coat ? vec_largest(emission_of(coat->material)) : 0);
    }
    return brightest;
}

/* Half of a part's least thickness, in world units. */
static double size_of_part(const struct placed *own) {
    const struct shape *shape = own->shape;
    double size = INFINITY;
    if (shape->kind == SHAPE_SPHERE) {
        size = shape->sphere.radius;
    } else if (shape->kind == SHAPE_CONE) {
        size = fmin(fmax(shape->cone.radii[0], shape->cone.radii[1]),
                    vec_length(vec_subtract(shape->cone.ends[1], shape->cone.ends[0])) / 2);
    } else if (shape->kind == SHAPE_BOX) {
        vec3 sides = vec_subtract(shape->box.max, shape->box.min);
        size = fmin(sides.x, fmin(sides.y, sides.z)) / 2;
    } else if (shape->kind == SHAPE_LATHE) {
        size = lathe_size(&shape->lathe);
    }
    return size * own->transform.scale / squeeze(&own->transform);
}

/* A pattern is laid out on the shape that has the material, and so runs on across its parts. */
static uint16_t pack_coat(struct site *site, const struct item *item, const struct transform *space,
                          const struct placed *coat) {
    if (!coat->shape) {
        return pack_material(site, item, space);
    }
    struct transform coat_space = compose(space, &coat->transform);
    struct item owner = {.shape = coat->shape,
                         .type = shape_types[coat->shape->kind],
                         .material = coat->shape->material,
                         .coat = true};
    return pack_material(site, &owner, &coat_space);
}

static uint8_t to_jump(int next) {
    if (next < 0) {
        return next == IN_SOLID ? RQ_IN_SOLID : RQ_OUT_OF_SOLID;
    }
    return (uint8_t)next;
}

static uint32_t pack_parts(struct site *site, const struct item *item,
                           const struct transform *space) {
    struct packer *packer = site->packer;
    const struct csg *solid = &item->shape->csg;
    size_t count = solid->part_count;
    size_t size = sizeof(rq_csg) + count * sizeof(rq_csg_part);
    struct faces faces = {
        .bound = {place(space, solid->extent.center), solid->extent.radius * space->scale}};
    rq_csg *packed = allocate(size, 1);
    packed->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const struct csg_part *from = &solid->parts[i];
        struct placed own = {from->own.shape, compose(space, &from->own.transform)};
        if (!large_enough(site, &(struct item){.shape = own.shape}, size_of_part(&own))) {
            break;
        }
        rq_csg_part *part = &packed->parts[i];
        *part = (rq_csg_part){.material = pack_coat(site, item, space, &from->coat),
                              .next = {to_jump(from->next[0]), to_jump(from->next[1])}};
        pack_faces(site, &faces, &own, part);
    }
    packer->needs.features |= RQ_SOLIDS;
    capacity_reserve(&packer->needs, RQ_POOL_SOLID_PARTS, (unsigned)count);
    uint32_t offset = bytes_add(&packer->data, packed, size);
    free(packed);
    return offset;
}

static void pack_csg(struct site *site, const struct item *item, const struct transform *space) {
    rq_implicit record =
        bounded_record(site, item, space, item->shape->csg.extent, RQ_IMPLICIT_CSG);
    record.detail = pack_parts(site, item, space);
    bytes_add(site->records, &record, sizeof record);
}

static bool part_holds(const struct placed *part, vec3 point) {
    struct half_space walls[RQ_MAX_WALLS];
    for (size_t i = 0, count = walls_of(part, walls); i < count; i++) {
        if (vec_dot(walls[i].normal, point) >= walls[i].offset) {
            return false;
        }
    }
    const struct shape *shape = part->shape;
    vec3 own = place_back(&part->transform, point);
    if (shape->kind == SHAPE_CONE) {
        return cone_holds(&shape->cone, own);
    }
    if (shape->kind == SHAPE_LATHE) {
        return lathe_holds(&shape->lathe, own);
    }
    return shape->kind != SHAPE_SPHERE || sphere_holds(&shape->sphere, own);
}

/* A solid with a part of glass may let light through anywhere. */
static double csg_winding(const struct item *item, vec3 point) {
    const struct csg *solid = &item->shape->csg;
    for (size_t i = 0; i < solid->part_count; i++) {
        const struct shape *coat = solid->parts[i].coat.shape;
        if (coat && coat->material->transmit > 0) {
            return 0;
        }
    }
    int next = 0;
    while (next >= 0) {
        next = solid->parts[next].next[part_holds(&solid->parts[next].own, point)];
    }
    return next == IN_SOLID;
}

const struct word csg_words[] = {
    {"union", "shapes: shape[], " SHAPE_FIELDS, read_union},
    {"intersection", "shapes: shape[], " SHAPE_FIELDS, read_intersection},
    {"difference", "shapes: shape[], " SHAPE_FIELDS, read_difference},
    {0},
};

const struct shape_type csg_type = {
    SHAPE_ESSENTIALS(bound_csg, csg_origin, pack_csg),
    .tight_bounds = bounds_as_solid,
    .pieces = count_pieces,
    .worth_sharing = always,
    .emission = brightest_coat,
    .winding = csg_winding,
};
