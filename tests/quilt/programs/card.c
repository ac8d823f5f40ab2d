/* card SCENE.bin SEED prints a picture of 24x18 pixels, paged from the file as a sketch would from
 * an SD card. Unless the seed is 0, pages are damaged at random, and the sanitizers watch. */
#include "core/rayquilt.h"
#include <stdio.h>
#include <stdlib.h>

static FILE *card;
static unsigned seed;

bool rq_read_page(rq_workspace *work, uint32_t offset, uint8_t page[RQ_PAGE_BYTES]) {
    (void)work;
    bool read = fseek(card, offset, SEEK_SET) == 0 && fread(page, RQ_PAGE_BYTES, 1, card) == 1;
    while (seed != 0 && rand_r(&seed) % 2 == 0) {
        page[rand_r(&seed) % RQ_PAGE_BYTES] = (uint8_t)rand_r(&seed);
    }
    return read;
}

int main(int count, char **words) {
    static uint32_t memory[800];
    static rq_workspace work;
    const rq_job job = {.width = 24, .height = 18, .samples = 1};
    card = count == 3 ? fopen(words[1], "rbe") : NULL;
    if (!card || fread(memory, sizeof memory, 1, card) != 1 ||
        rq_page_scene(memory, sizeof memory) != RQ_OK ||
        rq_start(&work, (const rq_scene *)memory, &job) != RQ_OK) {
        return EXIT_FAILURE;
    }
    seed = (unsigned)strtoul(words[2], NULL, 10);
    for (unsigned at = 0; at < (unsigned)job.width * job.height; at++) {
        const rq_pixel *pixel =
            rq_render_pixel(&work, (uint16_t)(at % job.width), (uint16_t)(at / job.width));
        if (!pixel) {
            return EXIT_FAILURE;
        }
        fwrite(pixel, sizeof *pixel, 1, stdout);
    }
    return EXIT_SUCCESS;
}
