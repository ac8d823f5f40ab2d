/* The part of board.h that follows from linker/memory.ld. */
#include "boards/cpu/start.h"

extern const RQ_ROM rq_scene scene_start[], scene_end[];
extern uint32_t pool_start[], pool_end[];
extern const volatile uint8_t stack_bottom[], stack_top[];

const RQ_ROM rq_scene *board_scene(void) {
    return scene_start;
}

uint32_t board_scene_room(void) {
    return (uintptr_t)scene_end - (uintptr_t)scene_start;
}

void *board_pool(void) {
    return pool_start;
}

uint32_t board_pool_size(void) {
    return (uintptr_t)pool_end - (uintptr_t)pool_start;
}

uint16_t board_stack_used(void) {
    /* The search ends at the latest in the frames that led here. */
    const volatile uint8_t *lowest = stack_bottom;
    while (*lowest == STACK_PAINT) {
        lowest++;
    }
    return (uint16_t)((uintptr_t)stack_top - (uintptr_t)lowest);
}
