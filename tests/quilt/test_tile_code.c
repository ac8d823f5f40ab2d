/* What firmware/outbox.c writes, the host's decoder reads. */
#include "host/scene/scene.h"
#include "tests/quilt/chip.h"
#include "tests/support/check.h"
#include <glob.h>
#include <stdlib.h>

#include "firmware/outbox.c" /* NOLINT(bugprone-suspicious-include) */

#define SEED 0x12345678U
#define TILES_A_SCENE 100
#define MOST_BYTES_ON_AVERAGE 22

static bool feed(struct decoder *decoder, const rq_outbox *outbox, struct answer *answer) {
    bool found = false;
    for (uint8_t at = 0; at < outbox->end; at++) {
        found = decoder_take(decoder, outbox->bytes[at], SEED, answer) && answer->kind == WIRE_TILE;
    }
    return found;
}

/* Around one colour, by up to `spread` in each channel. */
static void choose_pixels(rq_pixel *pixels, unsigned spread, unsigned short random[3]) {
    const long color = nrand48(random);
    for (size_t i = 0; i < RQ_TILE_PIXELS * sizeof *pixels; i++) {
        pixels[i / 3].channel[i % 3] =
            (uint8_t)((color >> i % 3 * 8) + nrand48(random) % (spread + 1));
    }
}

static void every_tile_comes_back_and_none_grows(void **state) {
    (void)state;
    unsigned short random[3] = {1, 2, 3};
    struct decoder decoder = {0};
    uint64_t sizes = 0;
    for (unsigned round = 0; round < 20000; round++) {
        rq_pixel pixels[RQ_TILE_PIXELS];
        rq_outbox outbox = {.may_code = true};
        struct answer answer;
        choose_pixels(pixels, (1U << round % 9) - 1, random);
        for (size_t i = 1 + round / 9 % RQ_TILE_PIXELS; i < RQ_TILE_PIXELS; i++) {
            pixels[i] = pixels[wire_neighbour((unsigned)i)];
        }
        rq_outbox_put(&outbox, (uint8_t)round, pixels, SEED);
        assert_true(feed(&decoder, &outbox, &answer));
        assert_int_equal(answer.tile.left, (uint8_t)round);
        assert_memory_equal(answer.tile.pixels, pixels, sizeof pixels);
        sizes |= UINT64_C(1) << outbox.end;
    }
    assert_int_equal(sizes, (UINT64_C(2) << TILE_ANSWER_BYTES) - (1U << 10));
}

static void a_flipped_bit_costs_that_tile_alone(void **state) {
    (void)state;
    rq_pixel pixels[RQ_TILE_PIXELS];
    rq_outbox sound = {.may_code = true};
    choose_pixels(pixels, 7, (unsigned short[]){4, 5, 6});
    rq_outbox_put(&sound, 9, pixels, SEED);
    assert_true(frame_is_coded_tile(sound.bytes[0]));
    for (unsigned bit = 0; bit < 8U * sound.end; bit++) {
        struct decoder decoder = {0};
        struct answer answer;
        rq_outbox damaged = sound;
        damaged.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_false(feed(&decoder, &damaged, &answer));
        assert_true(feed(&decoder, &sound, &answer));
    }
}

static void a_plain_run_gets_plain_tiles(void **state) {
    (void)state;
    rq_outbox outbox = {.may_code = false};
    rq_outbox_put(&outbox, 0, (rq_pixel[RQ_TILE_PIXELS]){0}, SEED);
    assert_int_equal(outbox.bytes[0], WIRE_TILE);
    assert_int_equal(outbox.end, TILE_ANSWER_BYTES);
}

/* Of tiles at random places, at the scene's own size and sampling. */
static double mean_bytes(const char *path) {
    static rq_workspace work;
    struct error error;
    struct scene *scene = scene_load(path, 1, &error);
    assert_non_null(scene);
    const rq_job job = scene_quiet_job(scene, (struct job_wishes){0});
    assert_int_equal(rq_start(&work, scene->compiled, &job), RQ_OK);
    unsigned short random[3] = {7, 8, 9};
    double bytes = 0;
    for (unsigned tile = 0; tile < TILES_A_SCENE; tile++) {
        const uint16_t column = (uint16_t)(nrand48(random) % (job.width / RQ_TILE_SIDE));
        const uint16_t row = (uint16_t)(nrand48(random) % (job.height / RQ_TILE_SIDE));
        rq_pixel pixels[RQ_TILE_PIXELS];
        rq_outbox outbox = {.may_code = true};
        rq_render_tile(&work, column, row, pixels);
        rq_outbox_put(&outbox, 0, pixels, SEED);
        bytes += outbox.end;
    }
    scene_free(scene);
    return bytes / TILES_A_SCENE;
}

static void the_bundled_scenes_keep_to_their_budget(void **state) {
    (void)state;
    glob_t scenes;
    assert_int_equal(glob("scenes/*.lua", 0, NULL, &scenes), 0);
    double mean = 0;
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        mean += mean_bytes(scenes.gl_pathv[i]) / (double)scenes.gl_pathc;
    }
    globfree(&scenes);
    print_message("%.1f bytes a tile\n", mean);
    assert_true(mean <= MOST_BYTES_ON_AVERAGE);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(every_tile_comes_back_and_none_grows),
        cmocka_unit_test(a_flipped_bit_costs_that_tile_alone),
        cmocka_unit_test(a_plain_run_gets_plain_tiles),
        cmocka_unit_test(the_bundled_scenes_keep_to_their_budget),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
