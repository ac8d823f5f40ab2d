/* RISC-V. The board gives FLASH_ADDRESS, FLASH_SIZE, RAM_ADDRESS, RAM_SIZE and RAM_BUDGET. */

ENTRY(reset)
RAM_SPACE = 0;
STACK_ALIGN = 16;

SECTIONS {
    .text FLASH_ADDRESS : {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(4);
    }
    INCLUDE linker/memory.ld
}
