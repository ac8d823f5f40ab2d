/* AVR. The board gives FLASH_ADDRESS, FLASH_SIZE, RAM_ADDRESS, RAM_SIZE and RAM_BUDGET. */

ENTRY(vectors)
RAM_SPACE = 0x800000; /* where the tools put the separate address space of RAM */
STACK_ALIGN = 1;

SECTIONS {
    .text FLASH_ADDRESS : {
        KEEP(*(.vectors))
        /* Start-up runs through these in turn. libgcc adds .init4, which fills the variables, only
         * if there are any. */
        KEEP(*(.init2))
        KEEP(*(.init4))
        KEEP(*(.init9))
        *(.text .text.*)
        *(.progmem .progmem.*)
        . = ALIGN(2);
    }

    /* Below RAM lie the I/O registers and nothing traps, so here the stack lies highest. */
    variables_start = RAM_SPACE + RAM_ADDRESS;
    INCLUDE linker/memory.ld
    stack_bottom = __bss_end;
    stack_top = variables_start + RAM_BUDGET;
}
