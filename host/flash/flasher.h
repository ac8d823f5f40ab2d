/* Hands an image to the board's usual flasher. Private to this folder. */
#ifndef HOST_FLASH_FLASHER_H
#define HOST_FLASH_FLASHER_H

#include "host/flash/targets.h"

/* Prints its command as one would type it, with a name such as image.hex for the image. */
void flasher_print(const struct target *target);

/* Checks the chip, runs the flasher without a shell, and leaves the outcome in the target. All that
 * they print goes to standard error. False if Ctrl-C ended it. */
bool flasher_run(struct target *target);

#endif
