/* What a board with two cores supplies beside firmware/board.h. Only the first core uses the line.
 */
#ifndef FIRMWARE_DUAL_CORE_BOARD_H
#define FIRMWARE_DUAL_CORE_BOARD_H

#include "firmware/board.h"

/* Has the second core run firmware_second_core(), and after a fault firmware_fault(). */
void board_start_second_core(void);

bool board_is_second_core(void);

/* Each core has a mailbox of a few words. Posting waits for room in the other's, and what the
 * sender wrote to memory before is there when the word is fetched. */
void board_post(uint32_t word);
bool board_has_mail(void);

/* Both sleep until a word comes. The second also keeps the line alive. */
uint32_t board_fetch(void);
uint32_t board_fetch_polling(void);

/* Keeps the line alive: a PC expects answers from a USB device, however busy it is. */
void board_poll(void);

/* Lets the line finish, and resets the whole chip. */
__attribute__((noreturn)) void board_restart(void);

/* The firmware supplies this. */
__attribute__((noreturn)) void firmware_second_core(void);

#endif
