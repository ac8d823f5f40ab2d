/* A folder in the user's cache, where boards/firmware.mk makes one build of one board. Its name
 * holds a hash of the order and of all the firmware's sources, so what it has made is never stale.
 */
#ifndef HOST_BOARDS_WORKSHOP_H
#define HOST_BOARDS_WORKSHOP_H

#include "host/boards/catalogue.h"

#define WORKSHOP_SETTINGS 5

struct workshop {
    const struct board *board;
    char *settings[WORKSHOP_SETTINGS]; /* for make */
    char *sources, *folder;
    char *manifest_path, *log_path;
    int lock; /* on the folder, against other runs of the tool; or -1 */
};

/* Waits until no one else works there. Close it in either case. */
bool workshop_open(struct workshop *workshop, const struct board *board, const char *set,
                   const struct capacity *capacity, struct error *error);
void workshop_close(struct workshop *workshop);

/* Compiles and proves. Success means a manifest, though it may leave the build out. */
bool workshop_make(const struct workshop *workshop, struct error *error);

#endif
