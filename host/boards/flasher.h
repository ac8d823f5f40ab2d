/* Hands an image to the board's usual flasher. `port` may be NULL: a flasher that needs one says so
 * in the error, and the others find their board themselves. */
#ifndef HOST_BOARDS_FLASHER_H
#define HOST_BOARDS_FLASHER_H

#include "host/boards/image.h"

/* The command as one would type it in a shell, with image.hex or image.bin for the image. Release
 * with free(). */
char *flasher_describe(const struct build *build, const char *port, struct error *error);

/* Runs it, without a shell, and waits. All that it prints goes to standard error. A flasher that is
 * not installed is named with its package. */
bool flasher_run(const struct build *build, const struct image *image, const char *port,
                 struct error *error);

#endif
