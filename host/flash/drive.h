/* Flashes by copying the image to a board's USB drive. Private to this folder. */
#ifndef HOST_FLASH_DRIVE_H
#define HOST_FLASH_DRIVE_H

#include "host/flash/targets.h"

/* Prints the command that would do the same by hand. */
void drive_print(const struct target *target);

/* Copies to all targets that have a drive and are not flashed yet, side by side, and leaves the
 * outcome in each. No wait lasts over `timeout` seconds. False if a signal cut it short. */
bool drives_copy(struct target_list *list, double timeout);

#endif
