/* Lathes and tori: profiles that are turned about an axis. */
#include <stdlib.h>

#include "host/scene/model/profile.h"
#include "host/scene/shapes/shape.h"

static vec3 as_profile_point(struct value point) {
    list_length(point, 2, 2, "numbers (a radius and a height)");
    /* A sine may come out a rounding error below 0. */
    double radius = as_number(item(point, 0), ANY_NUMBER);
    double height = as_number(item(point, 1), ANY_NUMBER);
    if (radius < -1e-9 * fmax(1, fabs(height))) {
        refuse(item(point, 0), "is a radius, and must be at least 0, not %g", radius);
    }
    return vec(fmax(radius, 0), height, 0);
}

static void read_lathe(struct value call) {
    struct lathe *lathe = &word_shape(call, SHAPE_LATHE)->lathe;
    struct value list = field(call, "points");
    size_t count = list_length(list, 2, MODEL_MAX_PROFILE_POINTS, "points, each {radius, z}");
    vec3 *points = word_allocate(call, count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        points[i] = as_profile_point(item(list, i));
    }
    lathe->axis = vec(0, 0, 1);
    profile_through(lathe, call.script->model->arena, points, count,
                    boolean_or(field(call, "smooth"), true));
    if (lathe->count == 0) {
        refuse(list, "are all the same point or all on the axis, so they make no surface");
    }
}

static void read_torus(struct value call) {
    struct lathe *lathe = &word_shape(call, SHAPE_LATHE)->lathe;
    lathe->origin = as_vector(field(call, "center"));
    struct value axis = field(call, "axis");
    lathe->axis = is_given(axis) ? as_direction(axis) : vec(0, 0, 1);
    struct value radii = field(call, "radii");
    list_length(radii, 2, 2, "numbers (the ring's radius, then the tube's)");
    double ring = as_number(item(radii, 0), POSITIVE);
    lathe->tube = as_number(item(radii, 1), POSITIVE);
    profile_of_circle(lathe, call.script->model->arena, vec(ring, 0, 0), lathe->tube);
}

static void bound_lathe(const struct item *item, struct hull *hull) {
    const struct lathe *lathe = &item->shape->lathe;
    struct cone around = lathe_hull(lathe);
    for (size_t end = 0; end < 2; end++) {
        hull_add_disc(hull, (struct disc){around.ends[end], lathe->axis, around.radii[end]});
    }
}

static vec3 lathe_origin(const struct shape *shape) {
    return shape->lathe.origin;
}

static vec3 lathe_axis(const struct shape *shape) {
    return shape->lathe.axis;
}

static rq_band to_band(struct box box) {
    return (rq_band){to_whole(fmax(0, box.min.x - RQ_BAND_MARGIN)),
                     to_whole(box.max.x + RQ_BAND_MARGIN), to_whole(box.min.y - RQ_BAND_MARGIN),
                     to_whole(box.max.y + RQ_BAND_MARGIN)};
}

/* The arc is in world units. `before` and `whole` are lengths along the profile. */
static rq_arc to_arc(struct arc arc, double before, double whole) {
    const vec3 start = arc_point(&arc, 0), end = arc_point(&arc, 1);
    const double chord = vec_length(vec_subtract(end, start));
    double curvature = arc.turn / arc.length;
    vec3 middle = arc.middle;
    if (fabs(curvature) * RQ_TIGHTEST_ARC > 1.001) {
        curvature = 0;
        middle = vec_scale(vec_add(start, end), 0.5);
    }
    const vec3 normal = arc_normal(&arc, 0.5);
    const int shift = curvature == 0 ? 0 : (int)fmax(0, ilogb(curvature) + 29);
    return (rq_arc){.band = to_band(arc_box(&arc)),
                    .radius = to_whole(middle.x),
                    .height = to_whole(middle.y),
                    .outward = to_unit(normal.x),
                    .upward = to_unit(normal.y),
                    .bend = to_unit(ldexp(curvature, 29 - shift)),
                    .shift = (uint16_t)shift,
                    .place = (uint16_t)((before + arc.length / 2) / whole * UINT16_MAX),
                    .stretch = to_whole(whole / 64 * chord / arc.length)};
}

/* Copies of one size share their arcs. */
rq_lathe to_lathe(struct packer *packer, const struct lathe *lathe, const struct transform *space) {
    struct box box = profile_box(lathe);
    const vec3 waist = vec(0, (box.min.y + box.max.y) / 2, 0);
    double whole = 0, before = 0, reach = 0;
    for (size_t i = 0; i < lathe->count; i++) {
        whole += lathe->arcs[i].length * space->scale;
    }
    rq_arc *arcs = allocate(lathe->count, sizeof *arcs);
    for (size_t i = 0; i < lathe->count; i++) {
        struct arc arc = lathe->arcs[i];
        arc.middle = vec_scale(vec_subtract(arc.middle, waist), space->scale);
        arc.length *= space->scale;
        arcs[i] = to_arc(arc, before, whole);
        before += arc.length;
        const rq_band *band = &arcs[i].band;
        reach = fmax(reach, hypot(band->outer, fmax(band->high, -band->low)));
    }
    box.min = vec_scale(vec_subtract(box.min, waist), space->scale);
    box.max = vec_scale(vec_subtract(box.max, waist), space->scale);
    const vec3 center = place(space, vec_advance(lathe->origin, lathe->axis, waist.y));
    rq_lathe record = {.bound = to_ball(center, reach + RQ_TOLERANCE),
                       .axis = to_direction(turn(space, lathe->axis)),
                       .band = to_band(box),
                       .count = (uint32_t)lathe->count,
                       .arcs = bytes_share(&packer->data, arcs, lathe->count * sizeof *arcs)};
    packer->needs.features |= RQ_LATHES;
    free(arcs);
    return record;
}

double lathe_size(const struct lathe *lathe) {
    return lathe->tube > 0 ? lathe->tube : profile_box(lathe).max.x;
}

static void pack_lathe(struct site *site, const struct item *item, const struct transform *space) {
    const struct lathe *lathe = &item->shape->lathe;
    if (large_enough(site, item, lathe_size(lathe) * space->scale)) {
        rq_lathe record = to_lathe(site->packer, lathe, space);
        record.record = record_head(site, item, space, RQ_KIND_LATHE, RQ_LATHES);
        bytes_add(site->records, &record, sizeof record);
    }
}

static double lathe_winding(const struct item *item, vec3 point) {
    return lathe_holds(&item->shape->lathe, point);
}

const struct word lathe_words[] = {
    {"lathe", "points: number[][], smooth?: boolean, " SHAPE_FIELDS, read_lathe},
    {"torus", "center: vector, axis?: vector, radii: number[], " SHAPE_FIELDS, read_torus},
    {0},
};

const struct shape_type lathe_type = {
    SHAPE_ESSENTIALS(bound_lathe, lathe_origin, pack_lathe),
    .axis = lathe_axis,
    .charted = true,
    .winding = lathe_winding,
};
