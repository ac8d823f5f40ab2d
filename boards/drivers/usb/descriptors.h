/* How the device describes itself. The build defines USB_VENDOR_ID, USB_PRODUCT_ID and BOARD_NAME.
 *
 * Every descriptor is shorter than a packet. So each is sent in one, and none needs an empty packet
 * to mark its end. */
#ifndef BOARDS_DRIVERS_USB_DESCRIPTORS_H
#define BOARDS_DRIVERS_USB_DESCRIPTORS_H

#include "boards/drivers/usb/controller.h"

#define USB_CONFIGURATION 1

enum usb_interface {
    USB_CONTROL_INTERFACE,
    USB_DATA_INTERFACE,
    USB_INTERFACES
};

/* The endpoint's name on the bus. */
#define USB_ADDRESS(endpoint) ((endpoint) / 2 | ((endpoint) % 2 ? 0 : 0x80))

/* Drafts a descriptor on the control endpoint. Gives its length, or 0 if there is no such one. */
uint8_t usb_draft_descriptor(uint8_t type, uint8_t index);

#endif
