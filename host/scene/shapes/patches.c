/* Bicubic Bezier patches: one from `patch`, or many from a `mesh` file. Each is four items. */
#include "host/scene/model/bezier.h"
#include "host/scene/shapes/shape.h"

enum {
    QUARTERS = 4
};

static void read_patch(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_PATCHES);
    struct value points = field(call, "points");
    struct net *net = word_allocate(call, 1, sizeof *net);
    list_length(points, 16, 16, "points, row by row");
    for (size_t i = 0; i < 16; i++) {
        net->points[i / 4][i % 4] = as_vector(item(points, i));
    }
    shape->patches = (struct patches){net, 1};
}

static size_t count_quarters(struct packer *packer, const struct shape *shape) {
    (void)packer;
    return QUARTERS * shape->patches.count;
}

static double a_quarter(const struct shape *shape) {
    (void)shape;
    return 1.0 / QUARTERS;
}

static bool are_many(const struct shape *shape) {
    return shape->patches.count > 1;
}

static const struct net *net_of(const struct item *item) {
    return &item->shape->patches.nets[item->piece / QUARTERS];
}

/* Of a quarter: 1 if it is the upper half in u (0) or v (1). */
static unsigned half_of(unsigned quarter, unsigned way) {
    return quarter >> way & 1;
}

/* The control points of its own quarters lie much nearer to it than its own do. */
static void bound_quarter(const struct item *item, struct hull *hull) {
    for (unsigned inner = 0; inner < QUARTERS; inner++) {
        const struct net part =
            net_part(net_of(item), half_of(item->piece, 0) / 2.0 + half_of(inner, 0) / 4.0,
                     half_of(item->piece, 1) / 2.0 + half_of(inner, 1) / 4.0, 0.25);
        for (size_t i = 0; i < 16; i++) {
            hull_add(hull, part.points[i / 4][i % 4], 0);
        }
    }
}

/* Of a fine grid of points on each. Where there are many, each is small, and takes fewer. */
static struct bounds sampled_bounds(const struct item *item) {
    const struct patches *patches = &item->shape->patches;
    const int steps = patches->count > 1000 ? 8 : 64;
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < patches->count; i++) {
        for (int row = 0; row <= steps; row++) {
            for (int column = 0; column <= steps; column++) {
                vec3 point =
                    net_point(&patches->nets[i], (double)column / steps, (double)row / steps);
                point = place(item->transform, point);
                bounds = join_bounds(bounds, (struct bounds){point, point});
            }
        }
    }
    return bounds;
}

static void pack_quarter(struct site *site, const struct item *item,
                         const struct transform *space) {
    vec3 points[16];
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < 16; i++) {
        points[i] = place(space, net_of(item)->points[i / 4][i % 4]);
        bounds = join_bounds(bounds, (struct bounds){points[i], points[i]});
    }
    const double size = vec_largest(vec_subtract(bounds.max, bounds.min)) / 2 + 1;
    if (!large_enough(site, item, size)) {
        return;
    }
    const int shift = RQ_NET_BITS + 1 - ilogb(size);
    if (shift < 0) {
        reject(site->packer, item->shape->line,
               "a patch's control points spread wider than the whole scene; split it in two");
        return;
    }
    rq_net net = {.center = to_point(bounds_center(bounds))};
    for (size_t i = 0; i < 16; i++) {
        const vec3 offset = vec_subtract(points[i], from_point(net.center));
        net.points[i / 4][i % 4] = to_point(vec_scale(offset, ldexp(1, shift - 2)));
    }
    rq_patch record = {record_head(site, item, space, RQ_KIND_PATCH, RQ_PATCHES),
                       bytes_share(&site->packer->data, &net, sizeof net)};
    record.record.flags = (uint8_t)((unsigned)shift | half_of(item->piece, 0) * RQ_PATCH_HALF(0) |
                                    half_of(item->piece, 1) * RQ_PATCH_HALF(1));
    bytes_add(site->records, &record, sizeof record);
}

const struct word patches_words[] = {
    {"patch", "points: vector[], " SHAPE_FIELDS, read_patch},
    {0},
};

const struct shape_type patches_type = {
    SHAPE_ESSENTIALS(bound_quarter, at_zero, pack_quarter),
    .pieces = count_quarters,
    .tight_bounds = sampled_bounds,
    .primitives = a_quarter,
    .worth_sharing = are_many,
    .charted = true,
};
