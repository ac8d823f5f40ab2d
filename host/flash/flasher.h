/* Hands an image to the board's usual flasher. */
#ifndef HOST_FLASH_FLASHER_H
#define HOST_FLASH_FLASHER_H

#include "host/boards/image.h"
#include "host/link/ports.h"

/* Whether it works through a serial port. The others find their board themselves. */
bool flasher_takes_port(const struct board *board);

/* The devices that it is to run on, of those that these paths, globs and `auto` stand for. */
struct port_list flasher_ports(const struct board *board, const char *const *patterns, size_t count,
                               const struct catalogue *catalogue);

/* The command as one would type it in a shell, with image.hex or image.bin for the image. Release
 * with free(). */
char *flasher_describe(const struct build *build, const char *port, struct error *error);

/* Runs it, without a shell, and waits. All that it prints goes to standard error. A flasher that is
 * not installed is named with its package, and one that takes a port refuses NULL. */
bool flasher_run(const struct build *build, const struct flash_image *image, const char *port,
                 struct error *error);

#endif
