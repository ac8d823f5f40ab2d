/* A firmware with no host. It draws one scene, and sends it down the serial line as a PPM picture.
 * For a display, change show_pixel(). docs/library.md tells how to build it. */
#include "firmware/board.h"

#include "picture.h" /* from `rayquilt compile SCENE -o picture.h` */

#define QUOTED(word) #word
#define DIGITS(number) QUOTED(number)

static rq_workspace work = {{PICTURE_JOB}}; /* on an AVR, picture_job would take RAM of its own */

static void show_pixel(const rq_pixel *pixel) {
    for (uint8_t channel = 0; channel < 3; channel++) {
        board_send(pixel->channel[channel]);
    }
}

static void send_text(const RQ_ROM char *text) {
    while (*text) {
        board_send((uint8_t)*text++);
    }
}

static void send_picture(void) {
    static const RQ_ROM char head[] =
        "P6 " DIGITS(PICTURE_WIDTH) " " DIGITS(PICTURE_HEIGHT) " 255\n";
    send_text(head);
    for (uint16_t y = 0; y < PICTURE_HEIGHT; y++) {
        for (uint16_t x = 0; x < PICTURE_WIDTH; x++) {
            show_pixel(rq_render_pixel(&work, x, y));
        }
    }
}

/* Never returning, it saves no registers. */
__attribute__((noreturn)) void firmware_main(void) {
    static const RQ_ROM char refusal[] = "This build cannot draw the scene.\n";
    if (rq_start(&work, picture_scene, &work.job) == RQ_OK) {
        send_picture();
    } else {
        send_text(refusal);
    }
    for (;;) {
        board_receive(); /* asleep */
    }
}

/* Nobody listens for a report, and the board restarts by itself. */
void firmware_fault(uint8_t cause, uint32_t address) {
    (void)cause;
    (void)address;
}
