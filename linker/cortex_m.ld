/* Arm Cortex-M. The board gives FLASH_ADDRESS, FLASH_SIZE, RAM_ADDRESS, RAM_SIZE and RAM_BUDGET. */

ENTRY(on_reset)
RAM_SPACE = 0;
STACK_ALIGN = 8;

SECTIONS {
    .text FLASH_ADDRESS : {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(4);
    }
    INCLUDE linker/memory.ld
}
