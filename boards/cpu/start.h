/* What start-up code shares with C. */
#ifndef BOARDS_CPU_START_H
#define BOARDS_CPU_START_H

#define STACK_PAINT 0xA5

#ifndef __ASSEMBLER__
#include "firmware/board.h"

/* The line's rate, in the form that the board's BAUDS gives. `rayquilt image` patches it. */
extern const RQ_ROM uint32_t baud_setting;
#endif

#endif
