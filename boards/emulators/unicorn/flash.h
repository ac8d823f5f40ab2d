/* A chip's flash, as a flasher leaves it after writing a file. The caller frees it. */
#ifndef BOARDS_EMULATORS_UNICORN_FLASH_H
#define BOARDS_EMULATORS_UNICORN_FLASH_H

#include "boards/emulators/unicorn/chip.h"

uint8_t *flash_from_bin(const struct region *flash, const char *path);
uint8_t *flash_from_hex(const struct region *flash, const char *path);

#endif
