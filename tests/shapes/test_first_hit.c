/* Single rays through random implicit shapes: each hit lies on the surface, and none is stepped
 * over. */
#include "tests/support/check.h"

#include "core/shading/shading.h"
#include "host/scene/pack/space.h"
#include "tests/core/dice.h"
#include "tests/shapes/field.h"
#include "tests/shapes/specimen.h"

enum {
    SHAPES = 400,
    RAYS = 20,
    SAMPLES = 200,
    HALVINGS = 24
};

#define REACH 3.0

static struct specimen *it;
static struct trial {
    const char *function;
    double slack;       /* of the field, at a hit */
    double shadow_skin; /* of the field, within which a shadow ray counts as leaving the surface */
    double crease;      /* how near to an edge a normal may be a blend of both sides */
    unsigned seed, hits, normals, outlines;
} trial;

struct line {
    vec3 from, way;
};

static double field(vec3 point) {
    return field_at(it->model->shapes.items[0], point);
}

static vec3 point_on(struct line line, double distance) {
    return vec_advance(line.from, line.way, distance);
}

static vec3 gradient(vec3 point, double apart) {
    vec3 rise;
    for (size_t axis = 0; axis < 3; axis++) {
        rise.at[axis] = field(vec_advance(point, UNMOVED.axes[axis], apart)) -
                        field(vec_advance(point, UNMOVED.axes[axis], -apart));
    }
    return vec_scale(rise, 0.5 / apart);
}

static double tolerance(void) {
    return RQ_TOLERANCE / it->scale;
}

/* Fails if the field is further from 0 than rounding explains. */
static void expect_small(double amount, vec3 point, const char *what) {
    double allowed = trial.slack + 2 * tolerance() * vec_length(gradient(point, 1e-9));
    if (amount > allowed) {
        print_error("%s(%u): %s at %g, %g, %g, by %g where %g is allowed\n", trial.function,
                    trial.seed, what, point.x, point.y, point.z, amount, allowed);
    }
    assert_true(amount <= allowed);
}

/* Between two distances, the field times `sign` must stay below 0. Every peak is searched. */
static void expect_no_crossing(struct line line, double start, double end, double sign) {
    double step = (end - start) / SAMPLES;
    double before = INFINITY;
    double here = sign * field(point_on(line, start));
    for (unsigned i = 0; i < SAMPLES && step > 0; i++) {
        double peak = start + i * step;
        double after = sign * field(point_on(line, peak + step));
        for (int halving = 1; here >= before && here >= after && halving < 16; halving++) {
            double side = ldexp(step, -halving);
            bool rises =
                sign * field(point_on(line, peak + side / 8)) > sign * field(point_on(line, peak));
            peak += rises ? side : -side;
        }
        double highest = peak == start + i * step ? here : sign * field(point_on(line, peak));
        if (highest > 0) {
            expect_small(highest, point_on(line, peak), "stepped over the surface");
        }
        before = here;
        here = after;
    }
}

static bool meets(struct line line, rq_length near, bool shadow) {
    it->work->ray = (rq_ray){to_point(vec_advance(it->origin, line.from, it->scale)),
                             to_direction(line.way), near, RQ_FAR};
    it->work->query = shadow ? RQ_ANY_HIT : RQ_NEAREST_HIT;
    return rq_traverse(it->work, 0) || it->work->ray.far != RQ_FAR;
}

/* At an edge or a tip, where the gradient changes within the tolerance, any normal will do. */
static void expect_normal(vec3 point, vec3 normal) {
    vec3 fine = gradient(point, 1e-9);
    vec3 coarse = gradient(point, trial.crease + 8 * tolerance());
    if (vec_length(vec_subtract(fine, coarse)) < 1e-3 * vec_length(fine)) {
        assert_true(vec_dot(vec_unit(fine), normal) < -cos(radians(3)));
        trial.normals++;
    }
}

/* -1 if a line goes on inside, and else 1: judged where it is first clear of the surface. */
static double sign_ahead(struct line line, double start) {
    double ahead = tolerance() / 16;
    while (fabs(field(point_on(line, start + ahead))) <= trial.slack / 2) {
        ahead *= 1.25;
    }
    return field(point_on(line, start + ahead)) > 0 ? -1 : 1;
}

/* Follows a line from hit to hit, as through glass that does not bend it. */
static void expect_every_crossing(struct line line) {
    rq_length near = 0;
    double sign = sign_ahead(line, 0);
    for (unsigned count = 0; count < 100; count++) {
        bool blocked = meets(line, near, true);
        bool hit = meets(line, near, false);
        assert_true(blocked == hit ||
                    fabs(field(point_on(line, near / it->scale))) < trial.shadow_skin);
        double end = hit ? it->work->ray.far / it->scale : 2 * REACH;
        expect_no_crossing(line, near / it->scale, end, sign);
        if (!hit) {
            return;
        }
        line.from = point_on(line, end);
        expect_small(fabs(field(line.from)), line.from, "a hit is off the surface");
        const rq_direction *normal = rq_true_normal(it->work);
        expect_normal(line.from, vec_unit(from_point(*normal)));
        near = rq_clearance(rq_coarse_dot(&it->work->ray.direction, normal));
        sign = sign_ahead(line, near / it->scale);
        trial.hits++;
    }
    fail_msg("%s(%u): a ray does not get through", trial.function, trial.seed);
}

/* Closes in on the outline from a line that hits and one that misses. */
static void expect_exact_outline(vec3 from, vec3 hitting, vec3 missing) {
    for (unsigned i = 0; i < HALVINGS; i++) {
        vec3 way = vec_unit(vec_add(hitting, missing));
        *(meets((struct line){from, way}, 0, false) ? &hitting : &missing) = way;
    }
    expect_no_crossing((struct line){from, missing}, 0, 2 * REACH, 1);
    meets((struct line){from, hitting}, 0, false);
    vec3 point = vec_advance(from, hitting, it->work->ray.far / it->scale);
    expect_small(fabs(field(point)), point, "a grazing hit is off the surface");
    trial.outlines++;
}

static void try_shapes(struct trial kind, unsigned shapes) {
    trial = kind;
    for (trial.seed = 1; trial.seed <= shapes; trial.seed++) {
        it = specimen_of(trial.function, trial.seed, trial.seed % 3 ? REACH : 100 * REACH);
        for (unsigned ray = 0; ray < RAYS; ray++) {
            vec3 from = vec_scale(dice_direction(), ray % 4 ? REACH : dice_between(0, 1));
            vec3 target = vec_scale(dice_direction(), dice_between(0, 0.8));
            struct line line = {from, vec_unit(vec_subtract(target, from))};
            expect_every_crossing(line);
            vec3 aside = vec_unit(vec_advance(line.way, dice_direction(), 0.8));
            if (meets(line, 0, false) && !meets((struct line){from, aside}, 0, false)) {
                expect_exact_outline(from, line.way, aside);
            }
        }
    }
    assert_true(trial.hits > RAYS * shapes / 2 && trial.normals > trial.hits / 3);
    assert_true(trial.outlines > shapes);
}

static void solids_are_met_exactly(void **state) {
    (void)state;
    try_shapes((struct trial){.function = "any_solid"}, 2 * SHAPES);
}

static void blobs_are_never_stepped_over(void **state) {
    (void)state;
    try_shapes((struct trial){.function = "any_blobs", .slack = 1e-4}, SHAPES);
}

static void isosurfaces_are_never_stepped_over(void **state) {
    (void)state;
    struct trial kind = {"any_isosurface", .slack = 1.0 / 32, .shadow_skin = 4, .crease = 0.01};
    try_shapes(kind, SHAPES);
    kind.function = "long_isosurface";
    kind.crease = 1e-4;
    try_shapes(kind, SHAPES / 6);
}

/* It runs out of steps long before it dips into the rod. */
static void a_ray_that_hugs_blobs_still_meets_them(void **state) {
    (void)state;
    it = specimen_of("rod_of_blobs", 1, REACH);
    struct line down = {vec(0, 0, 1), vec(0, 0, -1)};
    assert_true(meets(down, 0, false));
    double radius = 1 - it->work->ray.far / it->scale;
    struct line along = {vec(-2.5, 0, radius * 1.0002), vec_unit(vec(4.4, 0, -radius * 0.0003))};
    assert_true(field(point_on(along, 4.4)) > 0);
    assert_true(meets(along, 0, false));
    assert_float_equal(field(point_on(along, it->work->ray.far / it->scale)), 0, 2e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_are_met_exactly),
        cmocka_unit_test(blobs_are_never_stepped_over),
        cmocka_unit_test(isosurfaces_are_never_stepped_over),
        cmocka_unit_test(a_ray_that_hugs_blobs_still_meets_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
