/* Arm Cortex-M. The board gives FLASH_ADDRESS, FLASH_SIZE, RAM_ADDRESS, RAM_SIZE and RAM_BUDGET. */

ENTRY(on_reset)
STACK_ALIGN = 8;

SECTIONS {
    .text FLASH_ADDRESS : {
        KEEP(*(.boot)) /* this and the image's definition are for a boot ROM that wants them */
        KEEP(*(.vectors))
        KEEP(*(.image_definition))
        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(4);
    }

    /* The stack lies lowest, so that an overflow traps instead of spoiling variables. */
    stack_bottom = RAM_ADDRESS;
    stack_top = RAM_ADDRESS + RAM_BUDGET - MIN(variables_size, RAM_BUDGET);
    variables_start = stack_top;
    INCLUDE linker/memory.ld

    /* A second core has a budget of its own, which lies beyond RAM_SIZE. */
    PROVIDE(second_stack_top = RAM_ADDRESS + RAM_SIZE + RAM_BUDGET);
}
