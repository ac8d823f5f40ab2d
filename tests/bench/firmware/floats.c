/* The reference tracer on a board, in place of the worker. It answers any byte with the picture's
 * pixels, row by row. */
#include "firmware/board.h"
#include "tests/reference/world.h"

extern const struct world printed_world;

/* Full access to coprocessors 10 and 11, in CPACR. */
static void enable_fpu(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xE000ED88U |= 0xFU << 20; /* NOLINT(performance-no-int-to-ptr) */
    __asm__ volatile("dsb\n\tisb" ::: "memory");
#endif
}

/* Not inlined, so that no register of the FPU is saved before that is on. */
__attribute__((noinline)) static void send_picture(void) {
    struct tracer tracer = {.world = &printed_world};
    for (unsigned y = 0; y < printed_world.height; y++) {
        for (unsigned x = 0; x < printed_world.width; x++) {
            uint8_t rgb[3];
            trace_pixel(&tracer, x, y, 1, rgb);
            for (unsigned channel = 0; channel < sizeof rgb; channel++) {
                board_send(rgb[channel]);
            }
        }
    }
}

void firmware_main(void) {
    enable_fpu();
    board_send('!');
    for (;;) {
        board_receive();
        send_picture();
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    (void)cause, (void)address;
}
