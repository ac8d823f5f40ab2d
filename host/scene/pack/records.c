/* Writes items as the records of core/format.h. */
#include "host/scene/pack/figures.h"
#include "host/scene/pack/landscape.h"
#include "host/scene/pack/packer.h"

void note_jump(struct packer *packer, size_t field) {
    *APPEND(packer->jumps, packer->jump_count) = (uint32_t)field;
}

void reject_as_too_small(struct site *site, const struct item *item) {
    double across =
        2 * (site->in_body || !site->packer->planes.count ? RQ_WORLD : RQ_WORLD_WITH_PLANES);
    reject(site->packer, item->shape->line,
           "this range is more than fixed point can hold: %s %.3g across, so no shape or detail in "
           "it may have a radius below %.3g. Bring far things closer, or use a `plane` for a wide "
           "floor",
           site->in_body ? "the group is" : "shapes and camera together are",
           across / site->space.scale, SMALLEST_SIZE / site->space.scale);
}

bool large_enough(struct site *site, const struct item *item, double size) {
    if (!(size >= SMALLEST_SIZE)) {
        reject_as_too_small(site, item);
    }
    return size >= SMALLEST_SIZE;
}

rq_ball to_ball(vec3 center, double radius) {
    rq_ball ball = {to_point(center), to_whole(radius), 0};
    int shift = 29 - ilogb(ball.radius - 0.5); /* to above 1/2, and at most 1 */
    uint32_t inverse = (uint32_t)to_unit(RQ_ONE / ldexp(radius, shift));
    /* The nearest number that ends in the shift's bits. */
    uint32_t near = (inverse - (uint32_t)shift + RQ_BALL_SHIFT / 2) & ~RQ_BALL_SHIFT;
    ball.inverse = (near > INT32_MAX ? near - RQ_BALL_SHIFT - 1 : near) | (uint32_t)shift;
    return ball;
}

/* A ray can only start inside a sphere if it can get through its surface, or starts at the eye. */
static uint8_t hollow_flag(const struct site *site, const struct item *item, const rq_ball *ball) {
    const struct packer *packer = site->packer;
    if (site->in_body || item->material->transmit > 0 || vec_largest(item->motion) > 0) {
        return RQ_HOLLOW;
    }
    for (size_t i = 0; i < packer->camera_count; i++) {
        const struct camera *camera = &packer->cameras[i];
        vec3 to_eye = vec_subtract(place(&site->space, camera->from), from_point(ball->center));
        if (vec_length(to_eye) - camera->aperture * site->space.scale <
            ball->radius + SMALLEST_SIZE) {
            return RQ_HOLLOW;
        }
    }
    return 0;
}

static rq_record head(struct site *site, const struct item *item, const struct transform *space,
                      enum rq_record_kind kind, uint32_t feature) {
    site->packer->needs.features |= feature;
    return (rq_record){(uint8_t)kind, 0, pack_material(site, item, space)};
}

static void write_sphere(struct site *site, const struct item *item,
                         const struct transform *space) {
    const struct sphere *sphere = &item->shape->sphere;
    if (large_enough(site, item, sphere->radius * space->scale)) {
        rq_sphere record = {head(site, item, space, RQ_SPHERE, 0),
                            to_ball(place(space, sphere->center), sphere->radius * space->scale)};
        record.record.flags = hollow_flag(site, item, &record.ball);
        bytes_add(&site->packer->records, &record, sizeof record);
    }
}

static void write_flake(struct site *site, const struct item *item, const struct transform *space) {
    struct packer *packer = site->packer;
    const struct sphere *flake = &item->shape->sphere;
    double radius = flake->radius * space->scale;
    if (!large_enough(site, item, radius / pow(3, flake->depth))) {
        return;
    }
    rq_flake record = {head(site, item, space, RQ_FLAKE, RQ_SPHEREFLAKES),
                       to_ball(place(space, flake->center), 2 * radius), flake->depth};
    record.record.flags = hollow_flag(site, item, &record.bound);
    bytes_add(&packer->records, &record, sizeof record);
    for (unsigned i = 0; i <= flake->depth; i++) {
        double reach = (2 - pow(3, (double)i - flake->depth)) * 3 / 4;
        double child_reach = reach - 1;
        rq_generation generation = {to_whole(radius), to_whole(0x1p40 / (radius * 4 / 3)),
                                    (int16_t)ceil(reach * reach * 0x1p13), 0};
        if (i < flake->depth) {
            generation.one_less_square = (int16_t)floor((1 - child_reach * child_reach) * 0x1p13);
        }
        bytes_add(&packer->records, &generation, sizeof generation);
        radius /= 3;
    }
    if (flake->depth > packer->needs.flake_depth) {
        packer->needs.flake_depth = (uint8_t)flake->depth;
    }
}

static void write_cone(struct site *site, const struct item *item, const struct transform *space) {
    const struct cone *cone = &item->shape->cone;
    vec3 from = place(space, cone->ends[0]);
    vec3 axis = vec_subtract(place(space, cone->ends[1]), from);
    double height = vec_length(axis);
    double growth = (cone->radii[1] - cone->radii[0]) * space->scale;
    double widest = fmax(cone->radii[0], cone->radii[1]) * space->scale;
    double slant = hypot(height, growth);
    if (large_enough(site, item, fmin(widest, 2 * height))) {
        rq_cone record = {.record = head(site, item, space, RQ_CONE, RQ_CONES),
                          .center = to_point(vec_advance(from, axis, 0.5)),
                          .axis = to_direction(vec_unit(axis)),
                          .half_height = to_whole(height / 2),
                          .waist = to_whole((widest - fabs(growth) / 2) * height / slant),
                          .cosine = to_unit(height / slant),
                          .sine = to_unit(growth / slant),
                          .widest = to_whole(widest) + RQ_TOLERANCE,
                          .reach = to_whole(hypot(widest, height / 2)) + RQ_TOLERANCE};
        bytes_add(&site->packer->records, &record, sizeof record);
    }
}

static void write_box(struct site *site, const struct item *item, const struct transform *space) {
    vec3 min = place(space, item->shape->box.min);
    vec3 max = place(space, item->shape->box.max);
    if (large_enough(site, item, vec_largest(vec_subtract(max, min)) / 2)) {
        rq_box record = {head(site, item, space, RQ_BOX, RQ_BOXES), to_point(min), to_point(max)};
        bytes_add(&site->packer->records, &record, sizeof record);
    }
}

static void write_instance(struct site *site, const struct item *item,
                           const struct transform *space) {
    struct packer *packer = site->packer;
    const struct body *body = item->body;
    double radius = body->bound.radius * space->scale;
    if (!large_enough(site, item, radius)) {
        return;
    }
    struct transform inner = body_space(body);
    rq_instance record = {.record = head(site, item, &inner, RQ_INSTANCE, RQ_INSTANCES),
                          .bound = to_ball(place(space, body->bound.center), radius),
                          .axes = {to_direction(space->axes[0]), to_direction(space->axes[1]),
                                   to_direction(space->axes[2])},
                          .tree = site->tree ? site->tree - 1 : 0,
                          .depth = body->depth};
    record.record.flags = item->copy ? RQ_COPY : 0;
    uint32_t start = bytes_add(&packer->records, &record, sizeof record);
    *APPEND(packer->links, packer->link_count) = (struct group_link){start, body};
    note_jump(packer, start + offsetof(rq_instance, group));
    if (site->tree) {
        note_jump(packer, start + offsetof(rq_instance, tree));
    }
}

static void write_move(struct site *site, const struct item *item, uint8_t flags) {
    if (vec_largest(item->motion) > 0) {
        rq_move record = {{RQ_MOVE, flags, 0},
                          to_point(vec_scale(item->motion, site->space.scale))};
        bytes_add(&site->packer->records, &record, sizeof record);
        site->packer->needs.features |= RQ_BLUR;
    }
}

void write_item(struct site *site, const struct item *item) {
    static void (*const writers[])(struct site *, const struct item *, const struct transform *) = {
        [SHAPE_SPHERE] = write_sphere, [SHAPE_POLYGON] = write_polygon,
        [SHAPE_MESH] = write_polygon,  [SHAPE_SPHEREFLAKE] = write_flake,
        [SHAPE_CONE] = write_cone,     [SHAPE_BOX] = write_box,
        [SHAPE_FIGURE] = write_figure, [SHAPE_TERRAIN] = write_terrain};
    struct transform space = compose(&site->space, item->transform);
    write_move(site, item, 0);
    (item->body ? write_instance : writers[item->shape->kind])(site, item, &space);
    write_move(site, item, RQ_BACK);
}

static const rq_record end = {.kind = RQ_END};

static void write_list(struct site *site, const struct items *items) {
    write_items(site, items);
    bytes_add(&site->packer->records, &end, sizeof end);
}

static void write_body(struct packer *packer, struct body *body) {
    struct site site = {packer, body_space(body), true, 0};
    struct bytes *records = &packer->records;
    body->offset = (uint32_t)records->size;
    if (body->copies.count == 0) {
        write_list(&site, &body->shapes);
        return;
    }
    write_items(&site, &body->shapes);
    uint32_t fork = bytes_add(records, &(rq_fork){.record = {.kind = RQ_FORK}}, sizeof(rq_fork));
    write_list(&site, &body->copies);
    ((rq_fork *)bytes_at(records, fork))->leaves = (uint32_t)records->size;
    note_jump(packer, fork + offsetof(rq_fork, leaves));
    write_list(&site, &body->leaves);
}

void write_records(struct packer *packer) {
    write_list(&(struct site){packer, packer->space, false, 0}, &packer->shapes);
    for (size_t i = 0; i < packer->body_count && !packer->failed; i++) {
        write_body(packer, packer->bodies[i]);
    }
    for (size_t i = 0; i < packer->link_count; i++) {
        rq_instance *instance = bytes_at(&packer->records, packer->links[i].instance);
        instance->group = packer->links[i].body->offset;
    }
}

uint32_t write_planes(struct packer *packer) {
    struct site site = {packer, packer->space, false, 0};
    struct bytes planes = {0};
    for (size_t i = 0; i < packer->planes.count; i++) {
        const struct item *item = &packer->planes.at[i];
        struct transform space = compose(&packer->space, item->transform);
        vec3 normal = turn(&space, item->shape->plane.normal);
        rq_plane record = {head(&site, item, &space, RQ_PLANE, RQ_PLANES), to_direction(normal),
                           to_whole(vec_dot(normal, place(&space, item->shape->plane.point)))};
        bytes_add(&planes, &record, sizeof record);
    }
    bytes_add(&planes, &end, sizeof end);
    uint32_t offset = bytes_add(&packer->data, planes.data, planes.size);
    bytes_free(&planes);
    return offset;
}
