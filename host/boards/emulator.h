/* An emulated board: a child process whose serial line is a socket. */
#ifndef HOST_BOARDS_EMULATOR_H
#define HOST_BOARDS_EMULATOR_H

#include "host/boards/catalogue.h"
#include <sys/types.h>

struct emulator {
    int line; /* blocking and close-on-exec; the caller closes it */
    pid_t process;
};

/* Starts the build with the scene in its flash, or with none if `scene` is NULL. The child makes
 * no files, is out of reach of Ctrl-C, and dies with the calling thread, however that ends. An
 * emulator that is not installed is named with its package. */
bool emulator_start(struct emulator *emulator, const struct build *build, const rq_scene *scene,
                    struct error *error);

/* Kills the child and waits for it. Does nothing the second time. */
void emulator_stop(struct emulator *emulator);

#endif
