/* All that firmware knows of a board. A board's folder supplies the first five functions, and the
 * start-up code of its CPU the rest.
 *
 * The build defines BOARD_NAME, a string, and BOARD_HAS_POOL, 0 or 1. */
#ifndef FIRMWARE_BOARD_H
#define FIRMWARE_BOARD_H

#include "core/rayquilt.h"

/* Starts the clock and the serial line. Start-up calls it, and then firmware_main(). */
void board_start(void);

/* Sleeps until a byte arrives, and shows that on the board's LED. Bytes that come while nobody
 * waits here may be lost. */
uint8_t board_receive(void);

/* Whether board_receive() would return at once. It is asked between tiles and during a dear pixel,
 * so that a run can be called off. A board that cannot listen while it traces leaves it out. */
bool board_can_receive(void);

/* Waits until the line can take the byte. */
void board_send(uint8_t byte);

/* Whether board_send() would return at once, so that a tile can leave while the next is traced. A
 * board with no outbox, or whose line has room for a whole tile, leaves it out. */
bool board_can_send(void);

/* Where `rayquilt image` puts the scene, and how many bytes may be read there. With no scene
 * flashed they hold anything. */
const RQ_ROM rq_scene *board_scene(void);
uint32_t board_scene_room(void);

/* Spare RAM for uploaded scenes, at a multiple of 4. It holds anything after a restart. Use it only
 * under `if (BOARD_HAS_POOL)`: on AVR, a scene cannot lie in RAM. */
void *board_pool(void);
uint32_t board_pool_size(void);

/* The stack's high-water mark in bytes, from the pattern that start-up paints; 0 on the PC. */
uint16_t board_stack_used(void);

/* The firmware supplies these two. When the first returns, the board sleeps for good. */
void firmware_main(void);

/* Runs on a fresh stack after a CPU fault, and may send; then the board restarts. `cause` is Arm's
 * exception number or RISC-V's mcause, and `address` is that of the instruction, or 0 if a stack
 * overflow lost it. An AVR has no faults, and the PC leaves them to the system. */
void firmware_fault(uint8_t cause, uint32_t address);

#endif
