/* The USB devices of this machine, as the kernel describes them. Looking opens none of them.
 *
 * $RAYQUILT_SYSROOT names a folder to read in place of the root, with a sys/, proc/ and dev/. */
#ifndef HOST_LINK_USB_H
#define HOST_LINK_USB_H

#include "host/boards/catalogue.h"

struct usb_device {
    char *folder; /* in sysfs. It names the socket, so it outlasts a restart of the device */
    uint16_t vendor, product;
    char *name;   /* its own words, made printable; may be empty */
    char *serial; /* letters and digits only, and so safe in a command; may be empty */
    char **ports; /* its serial ports, by interface */
    size_t port_count;
    char *disk;  /* the block device of its drive, or NULL */
    char *mount; /* where that is mounted, or NULL */
};

struct usb_list {
    struct usb_device *devices;
    size_t count;
};

/* The devices that have a serial port, without their drives. Cheap enough to poll. */
struct usb_list usb_find_serial(void);

struct usb_list usb_find_all(void);
void usb_free(struct usb_list *list);

/* The device that has this folder, or NULL. */
struct usb_device *usb_at(const struct usb_list *list, const char *folder);

/* The device that has this port, disk, mount point or serial number, or NULL. */
const struct usb_device *usb_named(const struct usb_list *list, const char *name);

bool usb_matches(const struct usb_device *device, const struct usb_ids *ids);

/* Whether it is that board's own serial port. A micro:bit in maintenance mode has the same identity
 * but no port, and its drive takes other firmware than ours. */
bool usb_is_board(const struct usb_device *device, const struct board *board);

/* The first board that the device is, running or in its loader; or NULL. */
const struct board *usb_board(const struct usb_device *device, const struct catalogue *catalogue);

#endif
