#include "boards/emulators/report.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>

FILE *report_open(const char *path, const char *unit, uint32_t base, const uint64_t *work,
                  uint32_t count) {
    FILE *file = fopen(path, "w");
    if (!file) {
        err(EXIT_FAILURE, "%s", path);
    }
    uint64_t total = 0;
    fputs("{\"profile\": {", file);
    for (uint32_t i = 0; i < count; i++) {
        if (work[i]) {
            fprintf(file, "%s\"%" PRIu32 "\": %" PRIu64, total ? ", " : "", base + 2 * i, work[i]);
            total += work[i];
        }
    }
    fprintf(file, "},\n \"%s\": %" PRIu64 ",\n ", unit, total);
    return file;
}

void report_close(FILE *file, const char *path) {
    fputs("}\n", file);
    if (fclose(file) != 0) {
        err(EXIT_FAILURE, "%s", path);
    }
}
