/* What serial.c needs of a chip's full-speed USB device controller. Nothing here waits for the PC:
 * a packet is handed over, and an event tells when it has gone or come. */
#ifndef BOARDS_DRIVERS_USB_CONTROLLER_H
#define BOARDS_DRIVERS_USB_CONTROLLER_H

#include <stdbool.h>
#include <stdint.h>

#define USB_PACKET_BYTES 64

/* Twice the endpoint's number, plus one if it leads out of the PC. */
enum usb_endpoint {
    USB_CONTROL_IN,
    USB_CONTROL_OUT,
    USB_DATA_IN,
    USB_DATA_OUT,
    USB_NOTIFICATION_IN,
    USB_ENDPOINTS
};

#define USB_BIT(endpoint) (1U << (endpoint))

/* Events, beside the bit of each endpoint whose packet is through. */
#define USB_RESET 0x100U /* the address is 0 again */
#define USB_SETUP 0x200U /* the control endpoints are idle, not stalled, and at DATA1 */

/* Shows the device to the PC. */
void usb_connect(void);

/* What has happened since the last call. It happened in this order: reset, packets, setup. */
uint32_t usb_take_events(void);

/* One of the four 16-bit fields of the last SETUP packet. */
uint16_t usb_setup_field(uint8_t index);

void usb_set_address(uint8_t address);

/* Drops the endpoint's packet and its stall, and goes back to DATA0. One that is not enabled gives
 * no answer at all. */
void usb_reset_endpoint(enum usb_endpoint endpoint, bool enabled);

void usb_stall(enum usb_endpoint endpoint);

/* The next packet may be drafted while the last is still under way. */
void usb_draft(enum usb_endpoint endpoint, uint8_t at, uint8_t byte);

/* Hands the draft over. False if the controller cannot take it just now: try again soon. A control
 * endpoint always can. */
bool usb_send(enum usb_endpoint endpoint, uint8_t length);

/* Accepts one packet, whose bytes stay until the next is expected. */
void usb_expect(enum usb_endpoint endpoint, uint8_t most);
uint8_t usb_received_length(enum usb_endpoint endpoint);
uint8_t usb_received(enum usb_endpoint endpoint, uint8_t at);

/* The high (0) or low (1) half of a number that no other board has. */
uint32_t usb_unique_id(uint8_t half);

#endif
