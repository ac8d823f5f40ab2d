/* Puts firmware on the boards that the user means, and on nothing else. */
#ifndef HOST_FLASH_FLASH_H
#define HOST_FLASH_FLASH_H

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

/* Says how each board fared. One that fails does not keep the others from being flashed. */
bool flash_boards(const struct flash_request *request, struct error *error);

#endif
