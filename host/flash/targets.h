/* Which devices a request to flash means. Private to this folder. */
#ifndef HOST_FLASH_TARGETS_H
#define HOST_FLASH_TARGETS_H

#include "host/flash/request.h"
#include "host/link/usb.h"

/* One board to flash. */
struct target {
    const struct flash_image *image;
    const struct board *board;
    const struct usb_device *device; /* the board or its probe; NULL if it is not on USB */
    char *name;                      /* its port or else its disk or serial number; may be NULL */
    bool flashed;
    struct error trouble; /* why not */
};

struct target_list {
    struct target *targets;
    size_t count;
};

/* Finds at least one, or refuses. It opens nothing. In a dry run, an absent board is a target with
 * neither device nor name. Free the list in either case. */
bool targets_find(struct target_list *list, const struct flash_request *request,
                  const struct usb_list *usb, struct error *error);
void targets_free(struct target_list *list);

#endif
