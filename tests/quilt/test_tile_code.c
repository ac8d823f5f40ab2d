/* What firmware/outbox.c writes, the host's decoder reads. */
#include "tests/quilt/chip.h"
#include "tests/support/check.h"
#include <stdlib.h>

#include "firmware/outbox.c" /* NOLINT(bugprone-suspicious-include) */

#define SEED 0x12345678U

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
        pixels[i / 3].channel[i % 3] = (uint8_t)((color >> i % 3 * 8) + nrand48(random) % (spread + 1));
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

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(every_tile_comes_back_and_none_grows),
        cmocka_unit_test(a_flipped_bit_costs_that_tile_alone),
        cmocka_unit_test(a_plain_run_gets_plain_tiles),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
