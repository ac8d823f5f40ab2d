/* Finds equal keys, in time proportional to their number. */
#ifndef HOST_BASE_INTERN_H
#define HOST_BASE_INTERN_H

#include <stddef.h>
#include <stdint.h>

/* For each key, the index of the first with the same bytes. `size` is a multiple of 4.
 * Release with free(). */
uint32_t *first_equals(const void *keys, size_t count, size_t size);

#endif
