/* Sorts the model's graph of shapes into lists. Whatever is used once is moved into place here,
 * which costs a board nothing; whatever is shared, recursive or stretched becomes a body. */
#include <search.h>
#include <stdlib.h>

#include "host/scene/pack/packer.h"

enum {
    MAX_PLANES = 255,
    MAX_REPEATED = 1000000
};

/* Copies that shrink less than this have no tight bound that holds at every depth. */
#define SLOWEST_SHRINKING 0.85

/* How a shape is used: where, as what, and moving how. */
struct use {
    const struct transform *transform;
    const struct material *material;
    vec3 motion;
    unsigned instance_line;
    bool repeated; /* in a body that is packed anew for each pattern */
};

static const struct transform unmoved = UNMOVED;

static int compare_bodies(const void *left, const void *right) {
    const struct body *a = left;
    const struct body *b = right;
    if (a->shape != b->shape) {
        return (uintptr_t)a->shape < (uintptr_t)b->shape ? -1 : 1;
    }
    if (a->pattern != b->pattern) {
        return (uintptr_t)a->pattern < (uintptr_t)b->pattern ? -1 : 1;
    }
    return (int)a->depth - (int)b->depth;
}

static struct body *find_body(struct packer *packer, const struct shape *shape, unsigned depth,
                              const struct material *pattern) {
    struct body key = {.shape = shape, .depth = depth, .pattern = pattern};
    struct body **found = tfind(&key, &packer->body_index, compare_bodies);
    if (found) {
        return *found;
    }
    struct body *body = allocate(1, sizeof *body);
    *body = key;
    tsearch(body, &packer->body_index, compare_bodies);
    return body;
}

static struct body *body_of(struct packer *packer, const struct shape *shape) {
    return find_body(packer, shape, shape->kind == SHAPE_GROUP ? shape->group.depth : 0, NULL);
}

/* A pattern is laid out on each shape, so a group that inherits one needs a body for it alone. */
static struct body *body_for(struct packer *packer, const struct shape *shape, struct use use) {
    struct body *plain = body_of(packer, shape);
    return plain->inherits && use.material && is_patterned(use.material)
               ? find_body(packer, shape, plain->depth, use.material)
               : plain;
}

static bool worth_sharing(const struct packer *packer, const struct shape *shape) {
    const struct shape_type *type = packer->types[shape->kind];
    return type->worth_sharing && type->worth_sharing(shape);
}

/* For a shape whose uses have been counted. */
static bool has_plane(struct packer *packer, const struct shape *shape) {
    while (shape->kind == SHAPE_INSTANCE) {
        shape = shape->instance.shape;
    }
    return shape->kind == SHAPE_GROUP ? body_of(packer, shape)->has_plane
                                      : shape->kind == SHAPE_PLANE;
}

static bool any_has_plane(struct packer *packer, const struct shape_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (has_plane(packer, list->items[i])) {
            return true;
        }
    }
    return false;
}

/* True if some shape in the list leaves its material to the list's user. */
static bool count_uses(struct packer *packer, const struct shape_list *list, unsigned times) {
    bool inherits = false;
    for (size_t i = 0; i < list->count; i++) {
        const struct shape *shape = list->items[i];
        bool bare = !shape->material;
        while (shape->kind == SHAPE_INSTANCE) {
            shape = shape->instance.shape;
            bare &= !shape->material;
        }
        if (worth_sharing(packer, shape)) {
            struct body *body = body_of(packer, shape);
            if (body->uses == 0 && shape->kind == SHAPE_GROUP) {
                bool shapes = count_uses(packer, &shape->group.shapes, body->depth > 0 ? 2 : 1);
                bool leaves = count_uses(packer, &shape->group.leaves, 1);
                body->inherits = (shapes || leaves) && !shape->material;
                body->has_plane = any_has_plane(packer, &shape->group.shapes) ||
                                  any_has_plane(packer, &shape->group.leaves);
            }
            body->uses += times;
            bare &= shape->kind != SHAPE_GROUP || body->inherits;
        }
        inherits |= bare;
    }
    return inherits;
}

/* The shape's own, as plain as it is to be, or NULL. */
static const struct material *material_of(const struct packer *packer, const struct shape *shape) {
    const struct material *material = shape->material;
    while (material && material->plainer &&
           packer->thrift.plainness >=
               (material->paint.kind == PAINT_MESH ? MEAN_COLORS : MATT_SURFACES)) {
        material = material->plainer;
    }
    return material;
}

static struct use use_within(struct packer *packer, struct use outer, const struct shape *shape) {
    struct use use = outer;
    use.material = shape->material ? material_of(packer, shape) : outer.material;
    use.motion =
        vec_advance(outer.motion, turn(outer.transform, shape->motion), outer.transform->scale);
    if (shape->kind == SHAPE_INSTANCE) {
        struct transform *composed = allocate(1, sizeof *composed);
        *composed = compose(outer.transform, &shape->instance.transform);
        *APPEND(packer->transforms, packer->transform_count) = composed;
        use.transform = composed;
        use.instance_line = shape->line;
    }
    return use;
}

static struct item *add_item(const struct packer *packer, struct items *items,
                             const struct shape *shape, struct use use) {
    struct item *item = APPEND(items->at, items->count);
    *item = (struct item){.shape = shape,
                          .type = packer->types[shape->kind],
                          .material = use.material,
                          .transform = use.transform,
                          .instance_line = use.instance_line,
                          .motion = use.motion};
    return item;
}

static void flatten_body(struct packer *packer, struct body *body);
static void flatten_shape(struct packer *packer, struct items *items, const struct shape *shape,
                          struct use outer);

static void flatten_list(struct packer *packer, struct items *items, const struct shape_list *list,
                         struct use use) {
    for (size_t i = 0; i < list->count && !packer->failed; i++) {
        flatten_shape(packer, items, list->items[i], use);
    }
}

static void add_instance(struct packer *packer, struct items *items, struct body *body,
                         struct use use) {
    flatten_body(packer, body);
    if (body->primitives > 0) {
        add_item(packer, items, body->shape, use)->body = body;
    }
}

/* Adds the parts of a shape itself, never an instance of it. */
static void expand(struct packer *packer, struct items *items, const struct shape *shape,
                   struct use use) {
    if (shape->kind == SHAPE_INSTANCE) {
        flatten_shape(packer, items, shape->instance.shape, use);
        return;
    }
    if (shape->kind == SHAPE_GROUP) {
        flatten_list(packer, items, &shape->group.shapes, use);
        flatten_list(packer, items, &shape->group.leaves, use);
        return;
    }
    const struct shape_type *type = packer->types[shape->kind];
    size_t pieces = type->pieces ? type->pieces(packer, shape) : 1;
    for (size_t i = 0; i < pieces; i++) {
        add_item(packer, items, shape, use)->piece = (uint32_t)i;
    }
}

static bool needs_body(struct packer *packer, const struct shape *shape, struct use use) {
    if (is_stretched(use.transform)) {
        return true;
    }
    if (worth_sharing(packer, shape)) {
        const struct body *body = body_of(packer, shape);
        return body->uses > 1 || body->depth > 0 || vec_largest(use.motion) > 0 ||
               (use.repeated && shape->kind != SHAPE_GROUP);
    }
    return packer->types[shape->kind]->axis_aligned && turns(use.transform);
}

/* A named shape stays one record. For an instance that takes a body of its own, and so it does for
 * a sphere that is stretched, or whose pattern is to move with it. */
static void flatten_named(struct packer *packer, struct items *items, const struct shape *shape,
                          struct use use) {
    size_t before = items->count;
    const struct material *pattern = is_patterned(use.material) ? use.material : NULL;
    if (shape->kind == SHAPE_INSTANCE || pattern || is_stretched(use.transform)) {
        add_instance(packer, items, find_body(packer, shape, 0, pattern), use);
    } else {
        add_item(packer, items, shape, use);
    }
    if (has_plane(packer, shape)) {
        reject(packer, shape->line, "a plane has no bounds, so it cannot move with \"%s\"",
               shape->name);
    } else if (items->count == before) {
        reject(packer, shape->line, "there is no shape in \"%s\"", shape->name);
    } else {
        items->at[before].name = shape->name;
    }
}

static void flatten_shape(struct packer *packer, struct items *items, const struct shape *shape,
                          struct use outer) {
    struct use use = use_within(packer, outer, shape);
    if (use.repeated && ++packer->repeated_shapes > MAX_REPEATED) {
        reject(packer, shape->line,
               "a group is stored anew for each pattern that it inherits, which makes more than %d "
               "shapes here; let its instances share a few materials",
               MAX_REPEATED);
    } else if (shape->name && heeds_names(packer)) {
        flatten_named(packer, items, shape, use);
    } else if (shape->kind == SHAPE_INSTANCE) {
        flatten_shape(packer, items, shape->instance.shape, use);
    } else if (shape->kind == SHAPE_PLANE) {
        return; /* see collect_planes() */
    } else if (needs_body(packer, shape, use)) {
        add_instance(packer, items, body_for(packer, shape, use), use);
    } else {
        expand(packer, items, shape, use);
    }
}

static bool shrinks_quickly(const struct group *group) {
    for (size_t i = 0; i < group->copy_count; i++) {
        if (group->copies[i].scale > SLOWEST_SHRINKING) {
            return false;
        }
    }
    return true;
}

/* One body serves for every depth if it can. Otherwise each depth has its own. */
static void flatten_recursion(struct packer *packer, struct body *body, struct use use) {
    const struct group *group = &body->shape->group;
    bool one_body = shrinks_quickly(group);
    flatten_list(packer, &body->shapes, &group->shapes, use);
    if (one_body) {
        flatten_list(packer, &body->leaves, &group->leaves, use);
    }
    for (size_t i = 0; i < group->copy_count; i++) {
        struct use copy = {.transform = &group->copies[i]};
        if (one_body) {
            struct item *item = add_item(packer, &body->copies, body->shape, copy);
            item->body = body;
            item->copy = true;
        } else {
            add_instance(packer, &body->shapes,
                         find_body(packer, body->shape, body->depth - 1, body->pattern), copy);
        }
    }
}

double count_primitives(const struct items *items) {
    double count = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct item *item = &items->at[i];
        if (item->body) {
            count += item->body->primitives;
        } else {
            count += item->type->primitives ? item->type->primitives(item->shape) : 1;
        }
    }
    return count;
}

struct thinness thinness_of(const struct item *item) {
    struct thinness own = {INFINITY, INFINITY};
    if (item->body) {
        own = item->body->thinness;
    } else if (item->type->thickness) {
        own.bare = item->type->thickness(item->shape);
    }
    const struct material *material = item->material;
    if (material) {
        own =
            (struct thinness){refracts(material) ? fmin(own.glass, own.bare) : own.glass, INFINITY};
    }
    double scale = item->transform->scale / squeeze(item->transform);
    return (struct thinness){own.glass * scale, own.bare * scale};
}

static struct thinness thinnest(const struct items *items, struct thinness least) {
    least.glass = fmin(least.glass, thinnest_pane(items, false).thickness);
    least.bare = fmin(least.bare, thinnest_pane(items, true).thickness);
    for (size_t i = 0; i < items->count; i++) {
        struct thinness own = thinness_of(&items->at[i]);
        least = (struct thinness){fmin(least.glass, own.glass), fmin(least.bare, own.bare)};
    }
    return least;
}

unsigned deepest_nesting(const struct items *items) {
    unsigned deepest = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct body *body = items->at[i].body;
        deepest = body && body->nesting > deepest ? body->nesting : deepest;
    }
    return deepest;
}

static void flatten_body(struct packer *packer, struct body *body) {
    if (body->flattened) {
        return;
    }
    /* A named instance keeps its material in its own record, where firmware finds it. */
    const struct material *plain = body->shape->name ? NULL : material_of(packer, body->shape);
    struct use use = {.transform = &unmoved,
                      .material = body->pattern ? body->pattern : plain,
                      .repeated = body->pattern != NULL};
    if (body->depth > 0) {
        flatten_recursion(packer, body, use);
    } else {
        expand(packer, &body->shapes, body->shape, use);
    }

    unsigned levels = body->copies.count > 0 ? body->depth : 0;
    double own = count_primitives(&body->shapes);
    body->primitives = own + count_primitives(&body->leaves);
    for (unsigned level = 0; level < levels; level++) {
        body->primitives = own + body->primitives * (double)body->copies.count;
    }
    unsigned in_shapes = deepest_nesting(&body->shapes);
    unsigned in_leaves = deepest_nesting(&body->leaves);
    body->nesting = 1 + levels + (in_shapes > in_leaves ? in_shapes : in_leaves);
    body->thinness =
        thinnest(&body->leaves, thinnest(&body->shapes, (struct thinness){INFINITY, INFINITY}));
    body->flattened = true;
    if (body->primitives > 0) {
        body->bound = bound_body(body);
        *APPEND(packer->bodies, packer->body_count) = body;
    }
}

static void collect_planes(struct packer *packer, const struct shape_list *list, struct use outer);

static void collect_group_planes(struct packer *packer, const struct group *group, unsigned depth,
                                 struct use use) {
    collect_planes(packer, &group->shapes, use);
    if (depth == 0) {
        collect_planes(packer, &group->leaves, use);
    }
    for (size_t i = 0; i < group->copy_count && depth > 0 && !packer->failed; i++) {
        const struct shape copy = {.kind = SHAPE_INSTANCE, .instance.transform = group->copies[i]};
        collect_group_planes(packer, group, depth - 1, use_within(packer, use, &copy));
    }
}

/* A plane has no bounds, so it is in no body: each use of it is a plane of the world. */
static void collect_planes(struct packer *packer, const struct shape_list *list, struct use outer) {
    for (size_t i = 0; i < list->count && !packer->failed; i++) {
        const struct shape *shape = list->items[i];
        if (!has_plane(packer, shape)) {
            continue;
        }
        struct use use = use_within(packer, outer, shape);
        if (shape->kind == SHAPE_INSTANCE) {
            const struct shape *inner = shape->instance.shape;
            collect_planes(packer, &(struct shape_list){&inner, 1}, use);
        } else if (shape->kind == SHAPE_GROUP) {
            collect_group_planes(packer, &shape->group, shape->group.depth, use);
        } else if (vec_largest(use.motion) > 0) {
            reject(packer, shape->line,
                   "a plane has no bounds, so it cannot move; use a polygon there");
        } else if (packer->planes.count == MAX_PLANES) {
            reject(packer, shape->line,
                   "a scene may have at most %d planes, and each use or copy of one counts",
                   MAX_PLANES);
        } else {
            add_item(packer, &packer->planes, shape, use);
        }
    }
}

void flatten_model(struct packer *packer) {
    count_uses(packer, &packer->model->shapes, 1);
    struct use use = {.transform = &unmoved, .material = &default_material};
    collect_planes(packer, &packer->model->shapes, use);
    flatten_list(packer, &packer->shapes, &packer->model->shapes, use);
}

static void free_body(void *pointer) {
    struct body *body = pointer;
    free(body->shapes.at);
    free(body->copies.at);
    free(body->leaves.at);
    free(body);
}

void free_flattened(struct packer *packer) {
    tdestroy(packer->body_index, free_body);
    for (size_t i = 0; i < packer->transform_count; i++) {
        free(packer->transforms[i]);
    }
    free(packer->transforms);
    free(packer->bodies);
    free(packer->shapes.at);
    free(packer->planes.at);
}
