/* The mailboxes between the cores, which are the SIO's two FIFOs. A core that waits for the other
 * sleeps until an event, so each sends one whenever it has written or read. */
#include "boards/drivers/rp2/rp2.h"
#include "firmware/dual_core/board.h"

#define SIO_CPUID (SIO + 0x00)
#define SIO_FIFO_WR (SIO + 0x54)
#define SIO_FIFO_RD (SIO + 0x58)
#define NVIC_ICER 0xE000E180U
#define FIFO_VLD BIT(0)
#define FIFO_RDY BIT(1)

extern const uint32_t second_core_vectors[]; /* the top of its stack, and where it begins */

static void send_event(void) {
    __asm__ volatile("sev" ::: "memory");
}

static void wait_for_event(void) {
    __asm__ volatile("wfe" ::: "memory");
}

static void order_memory(void) {
    __asm__ volatile("dmb" ::: "memory");
}

bool board_is_second_core(void) {
    return read_register(SIO_CPUID) != 0;
}

void board_post(uint32_t word) {
    while (!(read_register(SIO_FIFO_ST) & FIFO_RDY)) {
        wait_for_event();
    }
    order_memory();
    write_register(SIO_FIFO_WR, word);
    send_event();
}

bool board_has_mail(void) {
    return read_register(SIO_FIFO_ST) & FIFO_VLD;
}

static uint32_t take_word(void) {
    uint32_t word = read_register(SIO_FIFO_RD);
    order_memory();
    send_event();
    return word;
}

uint32_t board_fetch(void) {
    while (!board_has_mail()) {
        wait_for_event();
    }
    return take_word();
}

uint32_t board_fetch_polling(void) {
    while (!board_has_mail()) {
        board_poll();
        wake_on(SIO_FIFO_IRQ);
        doze();
        write_register(NVIC_ICER, BIT(SIO_FIFO_IRQ));
    }
    return take_word();
}

/* Core 1 waits in the ROM, and repeats each word of this spell until it has heard all in a row. */
__attribute__((noinline)) void board_start_second_core(void) {
    const uint32_t *vectors = second_core_vectors;
    const uint32_t spell[] = {0, 0, 1, (uintptr_t)vectors, vectors[0], vectors[1]};
    for (uint8_t said = 0; said < sizeof spell / sizeof *spell;) {
        while (spell[said] == 0 && board_has_mail()) {
            take_word();
        }
        board_post(spell[said]);
        said = board_fetch() == spell[said] ? said + 1 : 0;
    }
}
