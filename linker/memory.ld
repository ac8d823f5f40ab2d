/* The layout that all CPUs share, included after the code:
 *
 *     flash:  code | first values of variables | scene
 *     RAM:    stack and variables | scene pool
 *
 * Stack and variables fill RAM_BUDGET, in the order that the CPU's script gives by setting
 * variables_start, stack_bottom and stack_top. Budgets are left to the proof, which explains a miss.
 */

__data_load_start = ADDR(.text) + SIZEOF(.text);

.data variables_start : AT(__data_load_start) {
    __data_start = .;
    *(.data .data.* .sdata .sdata.*)
    *(.rodata .rodata.*) /* what .text has not taken: an AVR reads plain constants from RAM */
    . = ALIGN(MIN(STACK_ALIGN, 4));
    __data_end = .;
}

/* Without an address of its own, it would follow the code whenever .data is empty. */
.bss variables_start + SIZEOF(.data) (NOLOAD) : {
    __bss_start = .;
    *(.bss .bss.* .sbss .sbss.* COMMON)
    . = ALIGN(MIN(STACK_ALIGN, 4));
    __bss_end = .;
}

variables_size = ALIGN(SIZEOF(.data) + SIZEOF(.bss), STACK_ALIGN);
pool_start = RAM_ADDRESS + RAM_BUDGET;
pool_end = RAM_ADDRESS + RAM_SIZE;
firmware_end = ALIGN(__data_load_start + SIZEOF(.data), 4);
scene_start = firmware_end;
scene_end = FLASH_ADDRESS + FLASH_SIZE;

.capacity 0 (INFO) : { KEEP(*(.capacity)) }
.layout 0 (INFO) : { KEEP(*(.layout)) }

/DISCARD/ : { *(.ARM.exidx* .eh_frame .note.*) }
