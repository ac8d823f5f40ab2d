/* Numbers as users type them: decimal, with no sign and no space. */
#ifndef HOST_BASE_NUMBER_H
#define HOST_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* Reads a whole number from 1 to `most`, and returns what follows it, or NULL. */
const char *scan_count(const char *text, uint32_t most, uint32_t *count);

/* The same for one from 0 to below `count`. */
const char *scan_index(const char *text, uint32_t count, uint32_t *index);

/* In these two, nothing may follow. */
bool parse_count(const char *text, uint32_t most, uint32_t *count);
bool parse_real(const char *text, double least, double most, double *real);

#endif
