/* What is to be flashed, and where. */
#ifndef HOST_FLASH_REQUEST_H
#define HOST_FLASH_REQUEST_H

#include "host/boards/image.h"

struct flash_request {
    const struct catalogue *catalogue;
    const struct image_set *images;
    const char *const *ports; /* paths, globs and `auto` */
    size_t port_count;
    bool ports_are_lines;   /* a render's, of which some may lead to other kinds of board */
    const char *programmer; /* to flash through, in place of the ports; or NULL */
    double timeout;         /* seconds to wait for a drive at each step; 0 for the default */
    bool dry_run;           /* only prints the commands */
};

#endif
