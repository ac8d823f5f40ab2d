/* What `--report` writes: a JSON object, which a runner fills with members of its own. */
#ifndef BOARDS_EMULATORS_REPORT_H
#define BOARDS_EMULATORS_REPORT_H

#include <stdint.h>
#include <stdio.h>

/* Begins it with the work done at each even address from `base` on, as `profile`, and with the sum
 * of that under the name of its unit. */
FILE *report_open(const char *path, const char *unit, uint32_t base, const uint64_t *work,
                  uint32_t count);
void report_close(FILE *file, const char *path);

#endif
