/* Random directions against their distributions, and noise against what noise.h states. */
#include "tests/support/check.h"
#include <math.h>
#include <stdlib.h>

#include "core/math/noise.h"
#include "core/tracer/random.h"
#include "host/scene/model/vector.h"

enum {
    DRAWS = 16000,
    RINGS = 8,
    SECTORS = 5,
    CELL = 1 << 16
};

static const vec3 axes[] = {{{0, 0, 1}}, {{0, 0, -1}}, {{1, 0, 0}}, {{0.48, -0.6, -0.64}}};

static const rq_header classic;
static rq_tracer work = {.header = &classic};

static vec3 from_unit(const rq_vector *a) {
    return vec_scale(vec(a->x, a->y, a->z), 1.0 / RQ_ONE);
}

/* Each makes a choice around `axis`, and gives the share of all choices that should lie nearer. */
typedef double chooser(vec3 axis, rq_vector *way, double width);

static double in_cone(vec3 axis, rq_vector *way, double width) {
    rq_scatter_in_cone(&work, way, (rq_unit)(width * RQ_ONE));
    assert_true(fabs(vec_length(from_unit(way)) - 1) < 1e-6);
    return (1 - vec_dot(vec_unit(from_unit(way)), axis)) / width;
}

static double by_cosine(vec3 axis, rq_vector *way, double width) {
    (void)width;
    rq_scatter_diffusely(&work, way);
    assert_true(vec_dot(from_unit(way), axis) > 0);
    return 1 - pow(vec_dot(from_unit(way), axis), 2);
}

static double in_disc(vec3 axis, rq_vector *way, double width) {
    (void)width;
    rq_direction normal = *way;
    rq_random_in_disc(&work, &normal, way);
    assert_true(fabs(vec_dot(from_unit(way), axis)) < 1e-6);
    return pow(vec_length(from_unit(way)), 2);
}

/* A pixel takes `samples` choices, which must fill cells of equal share alike. */
static void assert_even(chooser *choose, vec3 axis, double width, uint16_t samples) {
    vec3 across = vec_unit(vec_cross(axis, vec(1, 2, 3)));
    unsigned found[RINGS * SECTORS] = {0};
    work.sampler->count = samples;
    work.sampler->share = RQ_ONE / samples;
    work.random->lone = samples == 1;
    for (unsigned draw = 0; draw < DRAWS; draw++) {
        work.random->seed = rq_hash(draw / samples);
        work.random->draws = 0;
        work.sampler->index = (uint16_t)(draw % samples);
        vec3 scaled = vec_scale(axis, RQ_ONE);
        rq_vector way = {{(int32_t)scaled.x, (int32_t)scaled.y, (int32_t)scaled.z}};
        double nearer = choose(axis, &way, width);
        assert_true(nearer > -0.005 && nearer < 1.005);
        double turn = atan2(vec_dot(from_unit(&way), across),
                            vec_dot(from_unit(&way), vec_cross(axis, across)));
        found[(int)fmin(nearer * RINGS, RINGS - 1) * SECTORS +
              (int)((turn / (2 * M_PI) + 1) * SECTORS) % SECTORS]++;
    }
    /* Blind chance strays by 20 a cell, and one pixel's many samples must do far better. */
    unsigned stray = samples < 1000 ? 75 : 15;
    for (unsigned cell = 0; cell < RINGS * SECTORS; cell++) {
        assert_in_range(found[cell], DRAWS / RINGS / SECTORS - stray,
                        DRAWS / RINGS / SECTORS + stray);
    }
}

static void choices_are_even_with_no_bunching_at_the_pole(void **state) {
    (void)state;
    const uint16_t counts[] = {1, 5, 4000, 16};
    for (size_t i = 0; i < 16; i++) {
        assert_even(in_cone, axes[i % 4], 1, counts[i / 4]);
        assert_even(in_cone, axes[i % 4], 1 - cos(M_PI / 180), counts[i / 4]);
        assert_even(by_cosine, axes[i % 4], 0, counts[i / 4]);
        assert_even(in_disc, axes[i % 4], 0, counts[i / 4]);
    }
}

/* Or the lens would always pick the same part of the light, and show false shapes in the blur. */
static void a_samples_choices_are_unrelated(void **state) {
    (void)state;
    enum {
        SAMPLES = 64,
        PIXELS = 400
    };
    work.sampler->count = SAMPLES;
    work.sampler->share = RQ_ONE / SAMPLES;
    work.random->lone = false;
    double squares = 0;
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
        double covariance = 0;
        work.random->seed = rq_hash(pixel);
        for (unsigned index = 0; index < SAMPLES; index++) {
            work.random->draws = 0;
            work.sampler->index = (uint16_t)index;
            double first = rq_random(&work).u / 65536.0 - 0.5;
            covariance += first * (rq_random(&work).u / 65536.0 - 0.5) / SAMPLES;
        }
        squares += pow(12 * covariance, 2) / PIXELS;
    }
    assert_true(squares < 1.3 / SAMPLES); /* true shuffles give 1 / (SAMPLES - 1) */
}

static void every_bit_of_a_hash_depends_on_every_bit(void **state) {
    (void)state;
    for (unsigned in = 0; in < 32; in++) {
        unsigned flips[32] = {0};
        for (uint32_t a = 0; a < 4000; a++) {
            uint32_t change = rq_hash(a * 40503) ^ rq_hash(a * 40503 ^ 1U << in);
            for (unsigned out = 0; out < 32; out++) {
                flips[out] += change >> out & 1;
            }
        }
        for (unsigned out = 0; out < 32; out++) {
            assert_in_range(flips[out], 1800, 2200);
        }
    }
}

static void every_sine_is_within_20(void **state) {
    (void)state;
    for (unsigned angle = 0; angle <= UINT16_MAX; angle++) {
        assert_true(fabs(rq_sine((uint16_t)angle) - RQ_ALL * sin(angle * M_PI / 32768)) <= 20);
    }
}

static rq_vector any_place(uint32_t seed) {
    return (rq_vector){
        {(int32_t)rq_hash(3 * seed), (int32_t)rq_hash(3 * seed + 1), (int32_t)rq_hash(~seed)}};
}

static void noise_is_bounded_and_balanced(void **state) {
    (void)state;
    double sum = 0;
    double squares = 0;
    for (uint32_t draw = 0; draw < DRAWS; draw++) {
        rq_vector place = any_place(draw);
        assert_true(abs(rq_perlin_noise(&place)) <= (int)RQ_ALL);
        assert_true(abs(rq_perlin_fbm(&place, 5)) <= (int)RQ_ALL);
        sum += rq_perlin_noise(&place) / (double)RQ_ALL / DRAWS;
        squares += pow(rq_perlin_noise(&place) / (double)RQ_ALL, 2) / DRAWS;
        place = (rq_vector){{place.x & -CELL, place.y & -CELL, place.z & -CELL}};
        assert_int_equal(rq_perlin_noise(&place), 0);
    }
    assert_true(fabs(sum) < 0.01 && sqrt(squares) > 0.15 && sqrt(squares) < 0.25);
}

static void noise_has_no_step_or_crease_between_cells_or_where_places_wrap(void **state) {
    (void)state;
    for (uint32_t draw = 0; draw < DRAWS; draw++) {
        rq_vector place = any_place(draw);
        int32_t *moving = &place.at[draw % 3];
        uint32_t border = draw % 7 ? (uint32_t)(*moving & -CELL) : 0x80000000U;
        int heights[3];
        for (uint32_t i = 0; i < 3; i++) {
            *moving = (int32_t)(border + (i - 1) * (CELL / 64));
            heights[i] = rq_perlin_noise(&place);
        }
        assert_true(abs(heights[0] - 2 * heights[1] + heights[2]) <
                    60); /* a crease makes up to 500 */
    }
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(choices_are_even_with_no_bunching_at_the_pole),
        cmocka_unit_test(a_samples_choices_are_unrelated),
        cmocka_unit_test(every_bit_of_a_hash_depends_on_every_bit),
        cmocka_unit_test(every_sine_is_within_20),
        cmocka_unit_test(noise_is_bounded_and_balanced),
        cmocka_unit_test(noise_has_no_step_or_crease_between_cells_or_where_places_wrap),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
