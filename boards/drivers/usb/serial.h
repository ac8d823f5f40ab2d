/* A serial port over USB (CDC ACM), for which Linux, macOS and Windows 10 have a driver. It takes
 * no interrupt and never waits: all happens in usb_serial_poll(). */
#ifndef BOARDS_DRIVERS_USB_SERIAL_H
#define BOARDS_DRIVERS_USB_SERIAL_H

#include <stdbool.h>
#include <stdint.h>

/* Answers the PC's requests, and moves packets. Call it after usb_connect(), when the controller
 * has an event and every few milliseconds during other work. */
void usb_serial_poll(void);

/* Whether the next poll has something to do even without an event. */
bool usb_serial_is_pending(void);

bool usb_serial_can_receive(void);
uint8_t usb_serial_receive(void);

/* False if there is no room before the next poll. While the port is closed, bytes are dropped. */
bool usb_serial_send(uint8_t byte);

/* Whether the port was opened at 1200 baud and closed: Arduino's way to ask for a board's loader.
 */
bool usb_serial_wants_loader(void);

#endif
