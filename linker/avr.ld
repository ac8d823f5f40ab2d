/* AVR. The board gives FLASH_ADDRESS, FLASH_SIZE, RAM_ADDRESS, RAM_SIZE and RAM_BUDGET. */

ENTRY(vectors)
RAM_SPACE = 0x800000; /* where the tools put the separate address space of RAM */
STACK_ALIGN = 1;
POINTER_REACH = 0x10000;

SECTIONS {
    .text FLASH_ADDRESS : {
        KEEP(*(.vectors))
        /* Start-up runs through these in turn. libgcc adds .init4, which fills the variables, only
         * if there are any. */
        KEEP(*(.init2))
        KEEP(*(.init4))
        KEEP(*(.init9))
        *(.trampolines .trampolines*) /* by which a 16-bit address leads to code beyond it */
        *(.progmem .progmem.*)
        . = ALIGN(2);
        /* Constants and the scene must lie within reach of a 16-bit pointer. A chip with more flash
         * than that keeps the rest of it for the scene, and has its code beyond. The gap is
         * flashed too, as zeros: the Mega's bootloader erases the wrong pages if any is skipped. */
        near_start = ABSOLUTE(ALIGN(4));
        . = FLASH_SIZE > POINTER_REACH ? POINTER_REACH : .;
        *(.text .text.*)
        . = ALIGN(2);
    }

    /* Below RAM lie the I/O registers and nothing traps, so here the stack lies highest. */
    variables_start = RAM_SPACE + RAM_ADDRESS;
    INCLUDE linker/memory.ld
    scene_start = FLASH_SIZE > POINTER_REACH ? near_start : firmware_end;
    scene_end = MIN(FLASH_SIZE, POINTER_REACH - 4); /* so that a pointer past it does not wrap */
    stack_bottom = __bss_end;
    stack_top = variables_start + RAM_BUDGET;
}
