/* The layout that all CPUs share, inside SECTIONS and after the code:
 *
 *     flash:  code | first values of variables | scene
 *     RAM:    stack | variables | scene pool
 *
 * Stack and variables fill RAM_BUDGET. The stack lies lowest, so that an overflow leaves RAM and
 * traps instead of spoiling variables. Budgets are left to the proof, which explains a miss. */

variables_size = (SIZEOF(.data) + SIZEOF(.bss) + STACK_ALIGN - 1) & -STACK_ALIGN;
stack_bottom = RAM_SPACE + RAM_ADDRESS;
stack_top = stack_bottom + RAM_BUDGET - MIN(variables_size, RAM_BUDGET);
pool_start = stack_bottom + RAM_BUDGET;
pool_end = stack_bottom + RAM_SIZE;

__data_load_start = ADDR(.text) + SIZEOF(.text);

.data stack_top : AT(__data_load_start) {
    __data_start = .;
    *(.data .data.* .sdata .sdata.*)
    *(.rodata .rodata.*) /* what .text has not taken: an AVR reads plain constants from RAM */
    . = ALIGN(MIN(STACK_ALIGN, 4));
    __data_end = .;
}

.bss (NOLOAD) : {
    __bss_start = .;
    *(.bss .bss.* .sbss .sbss.* COMMON)
    . = ALIGN(MIN(STACK_ALIGN, 4));
    __bss_end = .;
}

scene_start = ALIGN(__data_load_start + SIZEOF(.data), 4);
scene_end = FLASH_ADDRESS + FLASH_SIZE;

.capacity 0 (INFO) : { KEEP(*(.capacity)) }

/DISCARD/ : { *(.ARM.exidx* .eh_frame .note.*) }
