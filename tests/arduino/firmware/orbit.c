/* The scene of the example Orbit on two cores, which take rows in turn. Given a byte, it draws a
 * frame of 5 by 4 times so many pixels as RGB565, and answers with the sum of their greens. */
#include "firmware/dual_core/board.h"

#include "firmware/arduino/examples/Orbit/world.h"

#define MOST_WIDTH 160

static rq_workspace work[2];

static uint32_t draw_rows(uint16_t core) {
    static uint16_t rows[2][MOST_WIDTH];
    const rq_job *job = &work[core].job;
    uint32_t green = 0;
    for (uint16_t y = core; y < job->height; y = (uint16_t)(y + 2)) {
        rq_render_rgb565(&work[core], (rq_area){0, y, job->width, 1}, rows[core]);
        for (uint16_t x = 0; x < job->width; x++) {
            green += rows[core][x] >> 5 & 63U;
        }
    }
    return green;
}

static uint32_t draw_frame(uint8_t scale) {
    const rq_job job = {(uint16_t)(5 * scale), (uint16_t)(4 * scale), 1, 0, 0};
    steerWorld(204 * 352L); /* as for 1 V on the potentiometer */
    if (rq_start_edited(&work[0], &world, &job) != RQ_OK ||
        rq_start_edited(&work[1], &world, &job) != RQ_OK) {
        return 0;
    }
    board_post(0);
    uint32_t green = draw_rows(0);
    return green + board_fetch();
}

void firmware_second_core(void) {
    for (;;) {
        board_fetch();
        board_post(draw_rows(1));
    }
}

void firmware_main(void) {
    board_start_second_core();
    buildWorld();
    board_send('?');
    for (;;) {
        uint32_t green = draw_frame(board_receive());
        for (int shift = 0; shift < 32; shift += 8) {
            board_send((uint8_t)(green >> shift));
        }
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    (void)cause;
    (void)address;
}
