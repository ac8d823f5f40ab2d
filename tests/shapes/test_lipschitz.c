/* The Lipschitz bounds of a Gaussian, and the steps that rest on them. */
#include "core/shapes/implicit/march.h"
#include "host/scene/pack/space.h"
#include "tests/core/dice.h"
#include "tests/shapes/specimen.h"
#include "tests/support/check.h"

/* Along a line through its centre, `units` from that. */
static double potential(const rq_metaball *blob, double unit, double units) {
    double z = units * unit / blob->reach.radius;
    return blob->peak * exp2(-RQ_METABALL_HALVINGS * z * z);
}

/* The bounds must hold and be tight, so a second derivative that lacks its factor 2 fails. */
static void expect_tight_bounds(const rq_metaball *blob, double unit) {
    double reach = blob->reach.radius / unit;
    double apart = reach / 1000;
    double steepest = 0;
    double bend = 0;
    for (int i = 0; i < 1000; i++) {
        double before = potential(blob, unit, (i - 1) * apart);
        double here = potential(blob, unit, i * apart);
        double after = potential(blob, unit, (i + 1) * apart);
        double rate = (after - before) / (2 * apart);
        assert_true(fabs(rate + ldexp(blob->fall, -30) * (i / 1000.0) * here) <=
                    1e-4 * blob->steepest);
        steepest = fmax(steepest, fabs(rate));
        bend = fmax(bend, fabs(after - 2 * here + before) / (apart * apart));
    }
    assert_in_range(blob->steepest, floor(steepest), ceil(steepest * 1.0001));
    assert_in_range(blob->bend, floor(bend), ceil(bend * 1.0001));
}

static void the_bounds_are_the_largest_derivatives(void **state) {
    (void)state;
    for (unsigned seed = 1; seed <= 8; seed++) {
        const rq_tracer *work = specimen_of("any_blobs", seed, 3)->work;
        const rq_implicit *shape = rq_at(work, work->header->shapes);
        assert_int_equal(shape->record.kind, RQ_KIND_IMPLICIT);
        const rq_metaballs *blobs = rq_at(work, shape->detail);
        for (size_t i = 0; i < blobs->count; i++) {
            expect_tight_bounds(&blobs->balls[i], ldexp(1, blobs->unit_bits));
        }
    }
}

/* The worst field that the bounds allow closes the gap at whichever of these comes later. */
static double longest_step(const rq_march *march) {
    double gap = march->side * (double)march->excess;
    double closing = -march->side * (double)march->rate;
    double root = sqrt(closing * closing + 2.0 * march->bend * gap);
    return fmax(gap / march->steepest, (root - closing) / march->bend);
}

static void a_step_is_safe_and_wastes_little(void **state) {
    (void)state;
    for (unsigned round = 0; round < 100000; round++) {
        rq_march march = {.side = round % 2 ? 1 : -1,
                          .steepest = (int32_t)dice_scale(1e3, 5e8),
                          .bend = (int32_t)dice_scale(1e3, 5e8)};
        march.excess = march.side * (int32_t)dice_scale(1e2, 5e8);
        march.rate = (int32_t)(march.steepest * dice_between(-1, 1));
        int exponent = -(int)(round % 16);
        double longest = fmin(ldexp(longest_step(&march), 30 + exponent), RQ_ONE);
        int32_t step = rq_safe_step(&march, exponent);
        if (step > longest * 1.0001 + 2 || step < longest / 2 - 2) {
            fail_msg("round %u: a step of %d where %g is safe", round, step, longest);
        }
    }
}

static void the_fine_decay_keeps_its_error(void **state) {
    (void)state;
    for (int32_t a = 0; a < RQ_ONE; a += 10007) {
        assert_true(fabs(rq_fine_decay(a) - exp2(30 - ldexp(a, -24))) <= 256);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bounds_are_the_largest_derivatives),
        cmocka_unit_test(a_step_is_safe_and_wastes_little),
        cmocka_unit_test(the_fine_decay_keeps_its_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
