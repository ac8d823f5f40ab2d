/* Where a pixel's samples go. The linker hands this file the core's calls to aim and to trace. */
#include "tests/support/check.h"
#include <string.h>

#include "core/render/render.h"
#include "host/scene/scene.h"

enum {
    SUBPIXELS = 1 << RQ_SUBPIXEL_BITS,
    CONTRAST = 6554,
    COLUMNS = 8,
    ROWS = 6
};

void aim(rq_tracer *work, uint16_t right, uint16_t down) __asm__("__real_rq_aim");
void note_aim(rq_tracer *work, uint16_t right, uint16_t down) __asm__("__wrap_rq_aim");
void trace(rq_tracer *work) __asm__("__real_rq_trace");
void trace_or_fake(rq_tracer *work) __asm__("__wrap_rq_trace");

static rq_workspace workspace;
static struct scene *scene;
static uint16_t places[2][RQ_MAX_SAMPLES]; /* right and down */
static unsigned rays;
static uint32_t (*fake_light)(const rq_tracer *work);

void note_aim(rq_tracer *work, uint16_t right, uint16_t down) {
    places[0][rays % RQ_MAX_SAMPLES] = right;
    places[1][rays++ % RQ_MAX_SAMPLES] = down;
    if (!fake_light) {
        aim(work, right, down);
    }
}

void trace_or_fake(rq_tracer *work) {
    if (fake_light) {
        work->radiance[0] = work->radiance[1] = 0;
        work->radiance[2] = fake_light(work);
    } else {
        trace(work);
    }
}

static uint32_t white(const rq_tracer *work) {
    (void)work;
    return RQ_WHITE;
}

/* Rises by 0.09 at x = 4 and by 0.11 at x = 7. */
static uint32_t steps(const rq_tracer *work) {
    return RQ_WHITE / 100 * (work->x >= 7 ? 20 : work->x >= 4 ? 9 : 0);
}

static void start(const char *path, unsigned samples, uint16_t contrast) {
    struct error error;
    if (!scene) {
        scene = scene_load(path, 1, &error);
    }
    assert_non_null(scene);
    rq_job job = {COLUMNS * RQ_TILE_SIDE, ROWS * RQ_TILE_SIDE, (uint16_t)samples, contrast, 0};
    memset(&workspace, 1, sizeof workspace);
    assert_int_equal(rq_start(&workspace, scene->compiled, &job), RQ_OK);
    rays = 0;
}

static void start_fake(uint32_t (*light)(const rq_tracer *), unsigned samples, uint16_t contrast) {
    fake_light = light;
    start("scenes/four-spheres.lua", samples, contrast);
}

static int finish(void **state) {
    (void)state;
    scene_free(scene);
    scene = NULL;
    fake_light = NULL;
    return 0;
}

/* In order, the nth place must lie in the nth of the pixel's equal strips, to a subpixel. */
static void assert_one_to_a_strip(const uint16_t *place, unsigned count) {
    unsigned found[SUBPIXELS] = {0};
    for (unsigned i = 0; i < count; i++) {
        assert_in_range(place[i], 0, SUBPIXELS - 1);
        found[place[i]]++;
    }
    for (unsigned subpixel = 0, strip = 0; subpixel < SUBPIXELS; subpixel++) {
        for (unsigned i = 0; i < found[subpixel]; i++, strip++) {
            assert_in_range(subpixel + 1, strip * SUBPIXELS / count,
                            (strip + 1) * SUBPIXELS / count + 1);
        }
    }
}

static void any_number_of_rooks_takes_every_row_and_column(void **state) {
    (void)state;
    for (unsigned count = 2; count <= RQ_MAX_SAMPLES; count += count < 300 ? 1 : 13) {
        start_fake(white, count, 0);
        assert_int_equal(rq_render_pixel(&workspace, (uint8_t)count % 16, 5)->channel[2], 255);
        assert_int_equal(rays, count);
        assert_one_to_a_strip(places[0], count);
        assert_one_to_a_strip(places[1], count);
    }
}

static void every_pixel_has_another_pattern(void **state) {
    (void)state;
    enum {
        PIXELS = 256,
        COUNT = 16
    };
    static uint16_t downs[PIXELS][COUNT];
    unsigned visits[COUNT][COUNT] = {{0}};
    start_fake(white, COUNT, 0);
    for (uint16_t pixel = 0; pixel < PIXELS; pixel++, rays = 0) {
        rq_render_pixel(&workspace, pixel % 16, pixel / 16);
        memcpy(downs[pixel], places[1], sizeof downs[pixel]);
        for (unsigned other = 0; other < pixel; other++) {
            assert_memory_not_equal(downs[pixel], downs[other], sizeof downs[pixel]);
        }
        for (unsigned i = 0; i < COUNT; i++) {
            visits[places[0][i] * COUNT / SUBPIXELS][places[1][i] * COUNT / SUBPIXELS]++;
        }
    }
    for (unsigned square = 0; square < COUNT * COUNT; square++) {
        assert_in_range(visits[square / COUNT][square % COUNT], 4, 32); /* 16 on average */
    }
}

static void only_pixels_whose_corners_differ_are_refined(void **state) {
    (void)state;
    rq_pixel tile[RQ_TILE_PIXELS];
    start_fake(steps, 1, CONTRAST);
    rq_render_tile(&workspace, 1, 0, tile);
    assert_int_equal(rays, 16);
    assert_int_equal(tile[0].channel[2], 11); /* the corners' mean, 0.045 */
    assert_int_equal(tile[1].channel[2], 23);
    rq_render_tile(&workspace, 2, 0, tile);
    assert_int_equal(rays, 16 + 16 + RQ_TILE_SIDE * workspace.private_state.sampler->count);
}

/* A pixel that is traced alone has no neighbours, so none can have left a seam in it. */
static void assert_tiles_in_any_order_equal_lone_pixels(unsigned samples, uint16_t contrast) {
    const char *path = "scenes/cornell-box.lua";
    static rq_pixel tiles[COLUMNS * ROWS][RQ_TILE_PIXELS];
    start(path, samples, contrast);
    for (unsigned turn = 0; turn < COLUMNS * ROWS; turn++) {
        uint16_t tile = (uint16_t)(turn * 7 % (COLUMNS * ROWS));
        rq_render_tile(&workspace, tile % COLUMNS, tile / COLUMNS, tiles[tile]);
    }
    for (uint16_t y = 0; y < workspace.job.height; y++) {
        for (uint16_t x = 0; x < workspace.job.width; x++) {
            start(path, samples, contrast);
            assert_memory_equal(rq_render_pixel(&workspace, x, y),
                                &tiles[y / 3 * COLUMNS + x / 3][y % 3 * 3 + x % 3], 3);
        }
    }
}

static void tiles_depend_on_nothing_but_their_place(void **state) {
    (void)state;
    assert_tiles_in_any_order_equal_lone_pixels(1, 0);
    assert_tiles_in_any_order_equal_lone_pixels(3, 0);
    assert_tiles_in_any_order_equal_lone_pixels(1, CONTRAST);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test_teardown(any_number_of_rooks_takes_every_row_and_column, finish),
        cmocka_unit_test_teardown(every_pixel_has_another_pattern, finish),
        cmocka_unit_test_teardown(only_pixels_whose_corners_differ_are_refined, finish),
        cmocka_unit_test_teardown(tiles_depend_on_nothing_but_their_place, finish),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
