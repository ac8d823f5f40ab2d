/* Metaballs, which scenes call `blobs`. docs/solids.md derives their Lipschitz bounds. */
#include <stdlib.h>

#include "host/scene/shapes/shape.h"

/* A potential is exp(-FALL_OFF z^2) at z times its reach. */
#define FALL_OFF (RQ_METABALL_HALVINGS * M_LN2)

/* What the peaks add up to, so that no sum can overflow. */
#define ALL_PEAKS 0x1.fp28

#define BALL_FIELDS "center: vector, radius: number, strength?: number"

_Static_assert(MODEL_MAX_METABALLS == RQ_MAX_METABALLS, "the reader's limit is the core's");

/* How many radii from its centre a ball's potential ends. */
static double potential_reach(double sharpness) {
    return sqrt(RQ_METABALL_HALVINGS * M_LN2 / sharpness);
}

static struct metaball as_metaball(struct value table) {
    check_fields(table, BALL_FIELDS);
    struct metaball ball = {.center = as_vector(field(table, "center"))};
    ball.radius = as_number(field(table, "radius"), POSITIVE);
    ball.strength = number_or(field(table, "strength"), BETWEEN(-4, 4), 1);
    return ball;
}

static void check_radii(struct value list, const struct metaballs *cluster) {
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        least = fmin(least, cluster->balls[i].radius);
        most = fmax(most, cluster->balls[i].radius);
    }
    if (most > MODEL_MAX_METABALL_RATIO * least) {
        refuse(list, "have radii from %g to %g, but none may be over %d times another", least, most,
               MODEL_MAX_METABALL_RATIO);
    }
}

/* Wherever the sum is above 1/2, some ball gives more than its share of that, by strength. */
static struct shape_extent extent_of(const struct metaballs *cluster) {
    struct box box = {cluster->balls->center, cluster->balls->center};
    double strength = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        box.min = vec_min(box.min, cluster->balls[i].center);
        box.max = vec_max(box.max, cluster->balls[i].center);
        strength += fmax(cluster->balls[i].strength, 0);
    }
    double square = strength > 0 ? 1 + log(2 * strength) / cluster->sharpness : 0;
    struct shape_extent extent = {.center = vec_scale(vec_add(box.min, box.max), 0.5)};
    for (size_t i = 0; i < cluster->count && square > 0; i++) {
        const struct metaball *ball = &cluster->balls[i];
        double distance = vec_length(vec_subtract(ball->center, extent.center));
        if (ball->strength > 0) {
            extent.radius = fmax(extent.radius, distance + ball->radius * sqrt(square));
        }
        extent.reach =
            fmax(extent.reach, distance + ball->radius * potential_reach(cluster->sharpness));
    }
    extent.reach = fmax(extent.reach, extent.radius);
    return extent;
}

static void read_metaballs(struct value call) {
    struct metaballs *cluster = &word_shape(call, SHAPE_METABALLS)->metaballs;
    struct value list = field(call, "balls");
    cluster->count = list_length(list, 1, MODEL_MAX_METABALLS, "balls");
    cluster->sharpness = number_or(field(call, "sharpness"), BETWEEN(0.5, 4), 2);
    struct metaball *balls = word_allocate(call, cluster->count, sizeof *balls);
    for (size_t i = 0; i < cluster->count; i++) {
        balls[i] = as_metaball(item(list, i));
    }
    cluster->balls = balls;
    check_radii(list, cluster);
    cluster->extent = extent_of(cluster);
}

static size_t count_pieces(struct packer *packer, const struct shape *shape) {
    if (shape->metaballs.extent.radius == 0) {
        remark(packer, shape->line, "these blobs are too weak to have a surface, and are left out");
    }
    return shape->metaballs.extent.radius > 0;
}

static void bound_metaballs(const struct item *item, struct hull *hull) {
    const struct shape_extent *extent = &item->shape->metaballs.extent;
    hull_add(hull, extent->center, extent->reach);
}

static struct bounds surface_bounds(const struct item *item) {
    const struct shape_extent *extent = &item->shape->metaballs.extent;
    const struct shape ball = {.kind = SHAPE_SPHERE, .sphere = {extent->center, extent->radius}};
    return extent->radius > 0
               ? bounds_as_solid(&(struct item){.shape = &ball, .transform = item->transform})
               : NO_BOUNDS;
}

static vec3 metaballs_origin(const struct shape *shape) {
    return shape->metaballs.balls->center;
}

/* `unit` is the length that rates are measured by. */
static rq_metaball to_blob(vec3 center, double reach, double peak, double unit) {
    double pace = unit / reach;
    return (rq_metaball){.reach = to_ball(center, reach),
                         .peak = to_whole(peak),
                         .fall = to_unit(2 * FALL_OFF * pace),
                         .steepest = to_whole(ceil(fabs(peak) * sqrt(2 * FALL_OFF / M_E) * pace)),
                         .bend = to_whole(ceil(fabs(peak) * 2 * FALL_OFF * pace * pace))};
}

static uint32_t pack_balls(struct site *site, const struct item *item,
                           const struct transform *space) {
    const struct metaballs *cluster = &item->shape->metaballs;
    double smallest = INFINITY;
    double strength = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        smallest = fmin(smallest, cluster->balls[i].radius * space->scale);
        strength += fabs(cluster->balls[i].strength);
    }
    if (!large_enough(site, item, smallest)) {
        return 0;
    }
    double peak = ALL_PEAKS / strength; /* of a ball of strength 1 */
    double threshold = peak * (exp(-cluster->sharpness) - exp(-FALL_OFF));
    double reach = potential_reach(cluster->sharpness);

    size_t size = sizeof(rq_metaballs) + cluster->count * sizeof(rq_metaball);
    rq_metaballs *packed = allocate(size, 1);
    packed->threshold = to_whole(threshold);
    packed->skin = to_whole(threshold / 4096 + 2 * (double)cluster->count);
    packed->count = (uint16_t)cluster->count;
    packed->unit_bits = (uint16_t)(ilogb(smallest * reach) - 4); /* keeps `fall` below 2 */
    for (size_t i = 0; i < cluster->count; i++) {
        const struct metaball *ball = &cluster->balls[i];
        packed->balls[i] = to_blob(place(space, ball->center), ball->radius * space->scale * reach,
                                   peak * ball->strength, ldexp(1, packed->unit_bits));
    }
    site->packer->needs.features |= RQ_BLOBS;
    uint32_t offset = bytes_add(&site->packer->data, packed, size);
    free(packed);
    return offset;
}

static void pack_metaballs(struct site *site, const struct item *item,
                           const struct transform *space) {
    rq_implicit record =
        bounded_record(site, item, space, item->shape->metaballs.extent, RQ_IMPLICIT_METABALLS);
    record.detail = pack_balls(site, item, space);
    bytes_add(site->records, &record, sizeof record);
}

static double metaballs_winding(const struct item *item, vec3 point) {
    const struct metaballs *cluster = &item->shape->metaballs;
    double potential = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        const struct metaball *ball = &cluster->balls[i];
        double radii = vec_length(vec_subtract(point, ball->center)) / ball->radius;
        potential += ball->strength * exp(cluster->sharpness * (1 - radii * radii));
    }
    return potential > 1;
}

const struct word metaballs_words[] = {
    {"blobs", "balls: {" BALL_FIELDS "}[], sharpness?: number, " SHAPE_FIELDS, read_metaballs},
    {0},
};

const struct shape_type metaballs_type = {
    SHAPE_ESSENTIALS(bound_metaballs, metaballs_origin, pack_metaballs),
    .tight_bounds = surface_bounds,
    .pieces = count_pieces,
    .worth_sharing = always,
    .winding = metaballs_winding,
};
